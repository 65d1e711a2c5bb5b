package dev.shakedown.core.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects one probe's samples from any thread, and sorts them into stages. A request that overlaps
 * the fault in any way belongs to {@link Stage#DURING}.
 */
public final class ProbeLog {
  private final ProbePlan plan;
  private final Runnable alarm;
  private final SampleTally before = new SampleTally();
  private final SampleTally during = new SampleTally();
  private final SampleTally rehearsal = new SampleTally();
  private final Series series;
  private final AbortWatch abortWatch;
  private final TreeMap<Instant, Integer> outstanding = new TreeMap<>();
  private SampleTally duringLatest = new SampleTally();
  private SampleTally stopping = new SampleTally();
  private @Nullable FaultWindowLog window;
  private SampleTally after = new SampleTally();

  /** The samples in {@link #after}, as they count if the fault turns out to be still felt. */
  private SampleTally aftermath = new SampleTally();

  private Stage stage = Stage.BEFORE;
  private Instant stageStart;
  private Instant seenUntil;
  private @Nullable Duration vouchedFor;
  private long connectionsDuring;
  private Duration burstPause = Duration.ZERO;
  private ProbeReading.@Nullable Breach breach;
  private @Nullable String blindness;
  private @Nullable String explanation;

  /** {@code alarm} is called, and must not block, when the run has to react at once. */
  public ProbeLog(ProbePlan plan, Instant start, Runnable alarm) {
    this.plan = plan;
    this.alarm = alarm;
    this.series = new Series(start);
    this.abortWatch = plan.abortWatch();
    this.stageStart = start;
    this.seenUntil = start;
  }

  /**
   * Starts a stage. An earlier window after recovery did not end the run, so it counts as during.
   */
  public synchronized void enter(Stage next, Instant now) {
    during.absorb(aftermath);
    duringLatest.absorb(aftermath);
    if (window != null) {
      window.absorb(aftermath, now);
    }
    after = new SampleTally();
    aftermath = new SampleTally();
    if (next == Stage.DURING) {
      duringLatest = new SampleTally();
      connectionsDuring = 0;
      burstPause = Duration.ZERO;
      stopping = new SampleTally();
      window = new FaultWindowLog(now, plan.site().faultLength(), before, plan.tellingSlowdown());
    }
    stage = next;
    stageStart = now;
    vouchedFor = null;
    breach = null;
  }

  /** Notes that the fault is about to be withdrawn. */
  public synchronized void faultEnds(Instant now) {
    if (window != null) {
      window.endsAt(now);
    }
  }

  /** Notes a request that is due, whose answer must be recorded later. */
  public synchronized void expect(Instant due) {
    outstanding.merge(due, 1, Integer::sum);
  }

  /** Notes that the probe has asked everything it meant to ask before this time. */
  public synchronized void seenUntil(Instant time) {
    seenUntil = time.isAfter(seenUntil) ? time : seenUntil;
  }

  /** Notes that one answer covers this much of the stage that began then, if it is still on. */
  public synchronized void settle(Instant stageBegan, Duration length) {
    if (stageBegan.equals(stageStart) || stage == Stage.BEFORE) {
      vouchedFor = length;
    }
  }

  public synchronized void usedConnection() {
    connectionsDuring += stage == Stage.DURING ? 1 : 0;
  }

  /**
   * Records one of the extra connections that a probe opens while victims stop, or in rehearsal.
   */
  public synchronized void recordBurst(Stage sentIn, Instant sentAt, Sample sample) {
    (sentIn == Stage.BEFORE ? rehearsal : stopping).add(sentAt, Duration.ZERO, sample);
  }

  /** Notes that those connections fell this far behind around the moment of the stop. */
  public synchronized void burstPaused(Duration pause) {
    burstPause = pause.compareTo(burstPause) > 0 ? pause : burstPause;
  }

  /** Records an answer, and returns it as it was counted. */
  public synchronized Counted record(Instant due, Instant now, Sample answer) {
    outstanding.computeIfPresent(due, (_, count) -> count == 1 ? null : count - 1);
    Stage belongs = stageOf(due, answer);
    Sample sample =
        belongs != Stage.DURING && answer instanceof Sample.Rejection(String cause)
            ? new Sample.Failure(cause)
            : answer;
    Duration took = Duration.between(due, now);
    switch (belongs) {
      case BEFORE -> {
        if (stage == Stage.BEFORE) {
          before.add(due, took, sample);
        }
      }
      case DURING -> {
        during.add(due, took, sample);
        duringLatest.add(due, took, sample);
        requireNonNull(window).add(due, now, sample);
      }
      case AFTER -> {
        after.add(due, took, sample);
        // A check speaks of the state after recovery, so one that came too early says nothing.
        if (plan.waitingHelps()) {
          aftermath.add(due, took, answer);
        }
      }
    }
    if (window != null) {
      window.answered(now, sample);
    }
    series.add(
        due,
        sample instanceof Sample.Failure,
        sample instanceof Sample.Value(double value, _)
            ? value
            : Math.round(took.toNanos() / 1e4) / 100.0);
    Optional<String> crossed =
        breach == null || stage != Stage.DURING ? abortWatch.add(now, sample) : Optional.empty();
    if (stage == Stage.DURING && crossed.isPresent()) {
      breach = new ProbeReading.Breach(now.truncatedTo(ChronoUnit.MILLIS), crossed.get());
      alarm.run();
    }
    if (stage == Stage.BEFORE && sample instanceof Sample.Value) {
      blindness = null; // A query over the probes' own traffic has no data until that is scraped.
    }
    return new Counted(belongs, sample);
  }

  /**
   * A query's value is dated by its data, which can be from before the fault however late it is
   * read.
   */
  private Stage stageOf(Instant due, Sample answer) {
    if (window == null || (answer instanceof Sample.Value && window.startsAfter(due))) {
      return Stage.BEFORE;
    }
    return stage == Stage.AFTER && due.isBefore(stageStart) ? Stage.DURING : stage;
  }

  /** A sample and its stage. */
  public record Counted(Stage stage, Sample sample) {}

  /** Keeps a few words on the latest failure, for the verdict's message. */
  public synchronized void explain(String failure) {
    explanation = failure;
  }

  /** Records that the probe could not see. {@code why} continues "Probe NAME". */
  public synchronized void blind(String why) {
    if (blindness == null) {
      blindness = why;
      alarm.run();
    }
  }

  public synchronized ProbeReading read() {
    Instant settledUntil =
        outstanding.isEmpty() || outstanding.firstKey().isAfter(seenUntil)
            ? seenUntil
            : outstanding.firstKey();
    return new ProbeReading(
        plan,
        before.figures(),
        during.figures(),
        duringLatest.figures(),
        after.figures(),
        window == null ? FaultWindow.NONE : window.read(plan.probe().expectation().p99()),
        before.clusters(),
        duringLatest.clusters(),
        new ProbeReading.Burst(
            rehearsal.figures(), stopping.figures(), stopping.clusters(), burstPause),
        series.points(),
        requireNonNullElse(vouchedFor, Duration.between(stageStart, settledUntil)),
        connectionsDuring,
        breach,
        blindness,
        explanation);
  }
}
