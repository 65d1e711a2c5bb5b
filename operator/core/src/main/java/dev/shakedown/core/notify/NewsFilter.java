package dev.shakedown.core.notify;

import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.core.notify.KnownFindings.Look;
import dev.shakedown.core.notify.Notice.Subject;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Tells news from what is old or has been told. What it remembers is bounded. */
public final class NewsFilter {
  private static final int MOST_RUNS = 2_000;
  private static final int MOST_SAVED_FINDINGS = 15_000;

  /** What an audit costs to save, counted in findings. */
  private static final int AUDIT_COST = 10;

  private static final int DAYS_UNTIL_AN_AUDIT_IS_GONE = 7;

  private Instant since;
  private final Map<String, Instant> runs;
  private final Map<String, KnownFindings> audits;

  /**
   * What outlives the process.
   *
   * @param since nothing before this is news
   * @param runs the time of each notice about a run, by its id
   * @param audits by UID
   */
  public record Saved(Instant since, Map<String, Instant> runs, Map<String, KnownFindings> audits) {
    public static Saved startingAt(Instant since) {
      return new Saved(since, Map.of(), Map.of());
    }
  }

  public NewsFilter(Saved saved) {
    since = saved.since();
    runs = new HashMap<>(saved.runs());
    audits = new HashMap<>(saved.audits());
  }

  public boolean isNews(Notice notice, Instant now) {
    return isRecent(notice.time(), now) && !runs.containsKey(notice.id());
  }

  public void remember(Notice notice, Instant now) {
    runs.put(notice.id(), notice.time());
    if (runs.size() > MOST_RUNS) {
      since = Collections.min(runs.values());
    }
    runs.values().removeIf(time -> !isRecent(time, now));
  }

  /** An audit that is older than this memory is taken as it is found, with nothing to tell. */
  public Look look(Subject audit, Instant created, AuditStatus status, Instant now) {
    KnownFindings known = audits.get(audit.uid());
    Look look = (known == null ? KnownFindings.NONE : known).look(audit, status, now);
    return known != null || isRecent(created, now)
        ? look
        : new Look(look.known(), Optional.empty());
  }

  /** Returns whether that changed anything. */
  public boolean remember(Subject audit, KnownFindings known) {
    return !known.equals(audits.put(audit.uid(), known));
  }

  /** The largest audits are left out if need be. The next process takes them as it finds them. */
  public Saved save(Instant now) {
    long oldest = KnownFindings.dayOf(now) - DAYS_UNTIL_AN_AUDIT_IS_GONE;
    audits.values().removeIf(known -> known.day() < oldest);
    var kept = new HashMap<String, KnownFindings>();
    int room = MOST_SAVED_FINDINGS;
    for (var audit :
        audits.entrySet().stream()
            .sorted(Comparator.comparingInt(it -> it.getValue().size()))
            .toList()) {
      room -= AUDIT_COST + audit.getValue().size();
      if (room >= 0) {
        kept.put(audit.getKey(), audit.getValue());
      }
    }
    return new Saved(since, Map.copyOf(runs), kept);
  }

  private boolean isRecent(Instant time, Instant now) {
    return time.isAfter(since) && time.isAfter(now.minus(Notice.LIFETIME));
  }
}
