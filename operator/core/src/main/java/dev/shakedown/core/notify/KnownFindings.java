package dev.shakedown.core.notify;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.core.notify.Notice.Occasion;
import dev.shakedown.core.notify.Notice.Subject;
import dev.shakedown.core.text.Digests;
import dev.shakedown.core.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The severe findings of one audit that are no longer news. One that goes is remembered to the end
 * of the next day, so that a finding that comes and goes with a rollout is told once.
 *
 * @param day the day, in UTC, of the last look
 * @param today the digests of those that were there on that day
 * @param earlier those of the day of a look before it
 * @param count how many there were at the last look, listed in status or not
 * @param toldAt when people last heard of this audit
 */
public record KnownFindings(
    long day, Set<String> today, Set<String> earlier, int count, @Nullable Instant toldAt) {
  static final KnownFindings NONE = new KnownFindings(0, Set.of(), Set.of(), 0, null);

  /** Verification finds one after another, so those are gathered for this long. */
  static final Duration GATHER = Duration.ofMinutes(10);

  private static final int MOST_LISTED = 5;
  private static final int LONGEST_EVIDENCE = 400;

  /** What to remember after a look, and what to tell. */
  public record Look(KnownFindings known, Optional<Notice> notice) {}

  Look look(Subject audit, AuditStatus status, Instant now) {
    List<Finding> severe =
        status.findings().stream().filter(it -> it.severity().isAtLeast(Severity.High)).toList();
    int total = status.summary() == null ? 0 : status.summary().atLeast(Severity.High);
    // In a status that is cut short, mending one finding brings an old one into view.
    boolean onlyMovedUp = total > severe.size() && total <= count;
    List<Finding> fresh = severe.stream().filter(it -> !onlyMovedUp && !knows(digest(it))).toList();
    boolean gathering =
        toldAt != null
            && now.isBefore(toldAt.plus(GATHER))
            && fresh.stream().allMatch(it -> it.basis() == Finding.Basis.Forced);
    boolean tell = !fresh.isEmpty() && !gathering;

    long date = dayOf(now);
    var present = new TreeSet<>(date == day ? today : Set.of());
    severe.stream()
        .filter(it -> tell || !fresh.contains(it))
        .forEach(it -> present.add(digest(it)));
    return new Look(
        new KnownFindings(
            date,
            present,
            date == day ? earlier : today,
            tell || fresh.isEmpty() ? total : count,
            tell ? now : toldAt),
        tell ? Optional.of(notice(audit, fresh, total, now)) : Optional.empty());
  }

  static long dayOf(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC).toEpochDay();
  }

  int size() {
    return today.size() + earlier.size();
  }

  private boolean knows(String digest) {
    return today.contains(digest) || earlier.contains(digest);
  }

  /** Not its evidence, whose figures change. */
  private static String digest(Finding finding) {
    return Digests.of(finding.check(), finding.resource(), String.valueOf(finding.field()));
  }

  private static Notice notice(Subject audit, List<Finding> fresh, int total, Instant now) {
    var lines = new ArrayList<String>();
    var listed = new ArrayList<Map<String, Object>>();
    for (Finding finding : fresh.stream().limit(MOST_LISTED).toList()) {
      String evidence = ChatText.cut(finding.evidence(), LONGEST_EVIDENCE);
      lines.add(
          "%s %s on %s: %s"
              .formatted(finding.severity(), finding.check(), finding.resource(), evidence));
      listed.add(
          Map.of(
              "check", finding.check(),
              "severity", finding.severity(),
              "basis", finding.basis(),
              "resource", finding.resource(),
              "evidence", evidence));
    }
    if (fresh.size() > MOST_LISTED) {
      lines.add("And %d more.".formatted(fresh.size() - MOST_LISTED));
    }
    return new Notice(
        Digests.of(
            audit.uid(), now.toEpochMilli(), fresh.stream().map(KnownFindings::digest).toList()),
        Occasion.Finding,
        now,
        audit,
        "Audit %s has %s".formatted(audit, Wording.count(fresh.size(), "new finding")),
        "It now has %s at or above High.".formatted(Wording.count(total, "finding")),
        lines,
        Map.of("newFindings", fresh.size(), "findings", listed));
  }
}
