package dev.shakedown.core.campaign.verify;

import dev.shakedown.api.audit.Dependency;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Verify;
import org.jspecify.annotations.Nullable;

/** Matches {@code verify.dependencies} to calls. */
public final class Beliefs {
  private Beliefs() {}

  public static Dependency.@Nullable Need about(Dependency call, Verify verify) {
    return verify.dependencies().stream()
        .filter(belief -> names(belief, call))
        .map(Verify.Belief::need)
        .findFirst()
        .orElse(null);
  }

  public static boolean names(Verify.Belief belief, Dependency call) {
    ResourceRef to = call.to();
    boolean nearby = to.namespace() == null || to.namespace().equals(call.from().namespace());
    return belief.from().equals(call.from().name())
        && ((nearby && belief.to().equals(to.name()))
            || belief.to().equals(to.namespace() + "/" + to.name()));
  }
}
