package dev.shakedown.core.audit;

import static dev.shakedown.core.text.Wording.quoted;

import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.kube.model.ManifestNotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The annotation by which an object excepts its own findings: {@code CHECK: reason}.
 *
 * @param complaint a sentence about an entry that hides nothing, for the findings that remain
 */
record IgnoreAnnotation(List<String> checks, Optional<String> complaint) {
  private static final IgnoreAnnotation NONE = new IgnoreAnnotation(List.of(), Optional.empty());
  private static final String CHECK = "[a-z]+/(?:[a-z0-9-]+|\\*)";
  private static final String CHECKS = CHECK + "(?: ?, *" + CHECK + "){0,30}";

  /** An entry starts a line or follows a semicolon. Anything else goes on with the last reason. */
  private static final Pattern NEXT_ENTRY =
      Pattern.compile("[\\n;]\\s{0,80}(?=" + CHECKS + " *(?::|$))", Pattern.MULTILINE);

  private static final Pattern ENTRY =
      Pattern.compile("(" + CHECKS + ") *:\\s*\\S.*", Pattern.DOTALL);

  static IgnoreAnnotation parse(String text, List<Rule> rules) {
    if (text.isBlank()) {
      return NONE;
    }
    var checks = new ArrayList<String>();
    var complaints = new ArrayList<String>();
    for (var entry : NEXT_ENTRY.split(text.strip(), -1)) {
      var match = ENTRY.matcher(entry.strip());
      if (match.matches()) {
        checks.addAll(List.of(match.group(1).split(" ?, *", -1)));
      } else {
        complaints.add(
            "has %s, which hides nothing: write \"topic/name: reason\""
                .formatted(quoted(entry.strip())));
      }
    }
    checks.stream()
        .filter(
            named -> rules.stream().noneMatch(rule -> Exemptions.names(named, rule.check().id())))
        .forEach(
            named -> complaints.add("names %s, which is not a check".formatted(quoted(named))));
    return new IgnoreAnnotation(
        checks,
        complaints.stream()
            .findFirst()
            .map(first -> "Its annotation %s %s.".formatted(ManifestNotes.IGNORE, first)));
  }

  boolean hides(String check) {
    return !checks.isEmpty() && checks.stream().anyMatch(named -> Exemptions.names(named, check));
  }
}
