package dev.shakedown.app.controller;

import static java.util.Objects.requireNonNull;

import dev.shakedown.app.run.Urgency;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds threads for steps, one at a time for each experiment. A run in progress gets a thread of
 * its own at once, so nothing can queue ahead of an abort. The others share a few, which also
 * bounds the load that they put on the API server.
 */
final class StepLanes {
  private static final int DUE_THREADS = 3;

  /** One experiment that is in a lane, or in a step. */
  private static final class Ticket {
    /** The lane of its next step, if one has been asked for. */
    @Nullable Urgency asked;

    boolean stepping;
  }

  private final Consumer<String> step;
  private final Map<String, Ticket> tickets = new HashMap<>();
  private final Map<String, ScheduledFuture<?>> timers = new HashMap<>();
  private final ScheduledThreadPoolExecutor clock =
      new ScheduledThreadPoolExecutor(1, threads("step-timers"));

  // Not virtual threads: those are not preempted, so one that parses a long list would hold a run
  // up.
  private final Map<Urgency, ExecutorService> lanes =
      Map.of(
          Urgency.RUNNING, Executors.newCachedThreadPool(threads("run-")),
          Urgency.DUE, Executors.newFixedThreadPool(DUE_THREADS, threads("due-")),
          Urgency.IDLE, Executors.newSingleThreadExecutor(threads("idle-")));

  /** {@code step} gets an experiment's UID. */
  StepLanes(Consumer<String> step) {
    this.step = step;
    clock.setRemoveOnCancelPolicy(true);
  }

  /** Asks for a step that begins after this call. Asking twice gives one, in the quicker lane. */
  synchronized void ask(String uid, Urgency urgency) {
    Ticket ticket = tickets.computeIfAbsent(uid, _ -> new Ticket());
    if (ticket.asked == null || urgency.compareTo(ticket.asked) < 0) {
      ticket.asked = urgency;
      if (!ticket.stepping) {
        enqueue(uid, urgency);
      }
    }
  }

  /** Replaces the experiment's timer. With no delay, it has none. */
  synchronized void setTimer(String uid, @Nullable Duration delay, Runnable ring) {
    ScheduledFuture<?> earlier =
        delay == null
            ? timers.remove(uid)
            : timers.put(uid, clock.schedule(ring, delay.toMillis() + 1, TimeUnit.MILLISECONDS));
    if (earlier != null) {
      earlier.cancel(false);
    }
  }

  private void enqueue(String uid, Urgency urgency) {
    requireNonNull(lanes.get(urgency)).execute(() -> take(uid, urgency));
  }

  private void take(String uid, Urgency lane) {
    Ticket ticket;
    synchronized (this) {
      ticket = tickets.get(uid);
      if (ticket == null || ticket.stepping || ticket.asked != lane) {
        return; // It has moved to a quicker lane.
      }
      ticket.asked = null;
      ticket.stepping = true;
    }
    try {
      step.accept(uid);
    } finally {
      synchronized (this) {
        ticket.stepping = false;
        if (ticket.asked == null) {
          tickets.remove(uid);
        } else {
          enqueue(uid, ticket.asked);
        }
      }
    }
  }

  private static ThreadFactory threads(String name) {
    return Thread.ofPlatform().name(name, 1).daemon().factory();
  }
}
