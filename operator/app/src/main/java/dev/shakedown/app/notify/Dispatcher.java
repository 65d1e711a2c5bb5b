package dev.shakedown.app.notify;

import dev.shakedown.api.Names;
import dev.shakedown.api.audit.AuditStatus;
import dev.shakedown.app.cluster.ApiErrors;
import dev.shakedown.core.notify.DeliveryQueue;
import dev.shakedown.core.notify.NewsFilter;
import dev.shakedown.core.notify.Notice;
import dev.shakedown.core.notify.Notice.Subject;
import dev.shakedown.core.notify.Recipient;
import dev.shakedown.core.text.Wording;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The thread that owns the outbox. In each turn it queues the news, saves, and only then sends.
 * Whoever brings it news never waits.
 */
final class Dispatcher {
  static final String DROPPED = "NotificationDropped";

  private static final Logger LOG = Logger.getLogger(Dispatcher.class);
  private static final KubernetesSerialization JSON = new KubernetesSerialization();
  private static final Duration TURN = Duration.ofMillis(500);
  private static final int BACKLOG = 5_000;

  /** All queues together. With the filter's memory, that fits a ConfigMap's mebibyte. */
  private static final int QUEUE_BYTES = 500_000;

  private final List<Recipient> recipients;
  private final NotifyApi api;
  private final MeterRegistry registry;
  private final Instant born = Instant.now();
  private final Queue<Ended> runs = new LinkedBlockingQueue<>(BACKLOG);
  private final Map<String, Audited> audits = new ConcurrentHashMap<>();
  private final Map<String, Courier> couriers = new TreeMap<>();
  private final Thread thread = Thread.ofPlatform().name("notify").daemon().unstarted(this::work);
  private volatile boolean stopping;
  private @Nullable NewsFilter filter;
  private Map<String, DeliveryQueue> savedQueues = Map.of();
  private boolean unsaved = true;
  private boolean troubled;

  /** What outlives the process. */
  record Outbox(NewsFilter.Saved known, Map<String, DeliveryQueue> queues) {}

  /** In both, {@code choice} is the resource's own annotation. */
  private record Ended(Notice notice, @Nullable String choice) {}

  private record Audited(
      Subject audit, Instant created, AuditStatus status, @Nullable String choice) {}

  Dispatcher(List<Recipient> recipients, NotifyApi api, MeterRegistry registry) {
    this.recipients = recipients;
    this.api = api;
    this.registry = registry;
  }

  void start() {
    thread.start();
  }

  /** Lets the requests that are on their way end, so that the next leader does not repeat them. */
  void stop(Duration patience) throws InterruptedException {
    stopping = true;
    wake();
    if (thread.isAlive()) {
      thread.join(patience);
    }
  }

  void ended(Notice notice, @Nullable String choice) {
    if (!runs.offer(new Ended(notice, choice))) {
      LOG.warnf("Too much news waits for the API server; leaving out: %s", notice.title());
    }
    wake();
  }

  void audited(Subject audit, Instant created, AuditStatus status, @Nullable String choice) {
    audits.put(audit.uid(), new Audited(audit, created, status, choice));
  }

  private void wake() {
    LockSupport.unpark(thread);
  }

  private void work() {
    while (true) {
      boolean last = stopping;
      turn();
      if (last && couriers.values().stream().noneMatch(Courier::isSending)) {
        return;
      }
      LockSupport.parkNanos(TURN.toNanos());
    }
  }

  /** The parts fail apart, so that messages still go out while the outbox cannot be saved. */
  private void turn() {
    boolean fine = attempt(this::takeNews);
    couriers.values().forEach(courier -> courier.collect(Instant.now()));
    fine &= attempt(this::save);
    troubled = !fine;
    if (!stopping) {
      couriers.values().forEach(courier -> courier.send(Instant.now(), this::wake));
    }
  }

  private boolean attempt(Runnable part) {
    try {
      part.run();
      return true;
    } catch (RuntimeException e) {
      if (!troubled && e instanceof KubernetesClientException refusal) {
        LOG.warnf("Notifications wait for the API server: %s", ApiErrors.describe(refusal));
      } else if (!troubled) {
        LOG.error("Notifications failed, and will be tried again", e);
      }
      return false;
    }
  }

  private void takeNews() {
    if (filter == null) {
      filter = load();
    }
    for (Ended ended = runs.peek(); ended != null; runs.remove(), ended = runs.peek()) {
      if (filter.isNews(ended.notice, Instant.now())) {
        route(ended.notice, ended.choice);
        filter.remember(ended.notice, Instant.now());
        unsaved = true;
      }
    }
    for (Audited seen : List.copyOf(audits.values())) {
      var look = filter.look(seen.audit, seen.created, seen.status, Instant.now());
      look.notice().ifPresent(notice -> route(notice, seen.choice));
      unsaved |= filter.remember(seen.audit, look.known());
      audits.remove(seen.audit.uid(), seen);
    }
  }

  private void route(Notice notice, @Nullable String choice) {
    Subject subject = notice.subject();
    boolean wanted = recipients.stream().anyMatch(it -> it.wants(notice.occasion()));
    if (!wanted) {
      return;
    }
    for (String name :
        Recipient.namedBy(choice != null ? choice : api.choiceOf(subject.namespace()))) {
      Courier courier = couriers.get(name);
      if (courier != null) {
        courier.offer(notice);
      } else {
        api.warn(
            subject,
            DROPPED,
            "%s names %s, but the Helm value notifications has only %s."
                .formatted(
                    Names.NOTIFY_ANNOTATION,
                    Wording.quoted(name),
                    Wording.listed(couriers.keySet())));
      }
    }
  }

  private NewsFilter load() {
    Outbox outbox = parse(api.load());
    for (Recipient recipient : recipients) {
      DeliveryQueue queue = outbox.queues.getOrDefault(recipient.name(), DeliveryQueue.EMPTY);
      couriers.put(
          recipient.name(),
          new Courier(recipient, queue, QUEUE_BYTES / recipients.size(), api, registry));
    }
    outbox.queues.forEach(
        (name, queue) -> {
          if (!couriers.containsKey(name)) {
            String message =
                "Gave up telling %s, which the Helm value notifications no longer has."
                    .formatted(name);
            queue.notices().forEach(notice -> api.warn(notice.subject(), DROPPED, message));
          }
        });
    return new NewsFilter(outbox.known);
  }

  private Outbox parse(String saved) {
    if (!saved.isEmpty()) {
      try {
        Outbox outbox = JSON.unmarshal(saved, Outbox.class);
        // Copying finds a part that is missing, as after an edit by hand.
        return new Outbox(
            new NewsFilter(outbox.known).save(Instant.now()), Map.copyOf(outbox.queues));
      } catch (RuntimeException _) {
        LOG.warn("The saved outbox cannot be read, so it starts empty");
      }
    }
    return new Outbox(NewsFilter.Saved.startingAt(born), Map.of());
  }

  private void save() {
    var queues = new TreeMap<String, DeliveryQueue>();
    couriers.forEach((name, courier) -> queues.put(name, courier.queue()));
    if (filter != null && (unsaved || !queues.equals(savedQueues))) {
      api.save(JSON.asJson(new Outbox(filter.save(Instant.now()), queues)));
      savedQueues = queues;
      unsaved = false;
    }
  }
}
