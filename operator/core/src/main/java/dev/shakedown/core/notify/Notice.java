package dev.shakedown.core.notify;

import dev.shakedown.api.Names;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One piece of news, in no format yet. Its text may hold anything that a user wrote.
 *
 * @param id the same each time that the news is derived, so that it is told once
 * @param lines the figures
 * @param data the same facts for programs
 */
public record Notice(
    String id,
    Occasion occasion,
    Instant time,
    Subject subject,
    String title,
    String text,
    List<String> lines,
    Map<String, Object> data) {

  /** After this long it is no longer news, and no longer worth a retry. */
  public static final Duration LIFETIME = Duration.ofHours(1);

  /** The values of a destination's {@code on}. */
  public enum Occasion {
    Failed,
    Recovered,
    Paused,
    Finding,
    /** A run that changed nothing. */
    Finished
  }

  /** The experiment or audit that it is about. */
  public record Subject(String kind, String namespace, String name, String uid) {
    public static Subject of(HasMetadata resource) {
      var meta = resource.getMetadata();
      return new Subject(resource.getKind(), meta.getNamespace(), meta.getName(), meta.getUid());
    }

    /** The API server allows nothing in these names that a shell or a chat would act on. */
    String command() {
      return "kubectl -n %s describe %s %s"
          .formatted(namespace, kind.toLowerCase(Locale.ROOT), name);
    }

    String path() {
      return "/apis/%s/%s/namespaces/%s/%ss/%s"
          .formatted(Names.GROUP, Names.VERSION, namespace, kind.toLowerCase(Locale.ROOT), name);
    }

    @Override
    public String toString() {
      return namespace + "/" + name;
    }
  }
}
