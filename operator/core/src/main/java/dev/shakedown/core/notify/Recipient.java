package dev.shakedown.core.notify;

import dev.shakedown.core.notify.Notice.Occasion;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A destination: one entry of the Helm value {@code notifications}.
 *
 * @param secret the Secret that holds its address
 * @param on empty for every change
 */
public record Recipient(String name, WebhookFormat format, String secret, Set<Occasion> on) {
  private static final int MOST_NAMES = 10;

  public boolean wants(Occasion occasion) {
    if (on.isEmpty()) {
      return occasion != Occasion.Finished;
    }
    boolean endsARun = occasion == Occasion.Failed || occasion == Occasion.Recovered;
    return on.contains(occasion) || (endsARun && on.contains(Occasion.Finished));
  }

  /** The names in a value of the annotation. */
  public static List<String> namedBy(String annotation) {
    return Stream.of(annotation.split(",", -1))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .distinct()
        .limit(MOST_NAMES)
        .toList();
  }
}
