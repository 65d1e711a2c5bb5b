package dev.shakedown.app.notify;

import dev.shakedown.core.notify.DeliveryQueue;
import dev.shakedown.core.notify.Notice;
import dev.shakedown.core.notify.Receipt;
import dev.shakedown.core.notify.Recipient;
import dev.shakedown.core.notify.WebhookFormat;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Works off the queue of one destination, one request at a time. Only the dispatcher calls it. */
final class Courier {
  private static final Logger LOG = Logger.getLogger(Courier.class);
  private static final KubernetesSerialization JSON = new KubernetesSerialization();
  private static final Webhooks WEBHOOKS = new Webhooks(Duration.ofSeconds(30));

  private final Recipient recipient;
  private final NotifyApi api;
  private final int mostBytes;
  private final Counter delivered;
  private final Counter dropped;
  private volatile DeliveryQueue queue;
  private @Nullable Request inFlight;

  private record Request(Notice notice, CompletableFuture<Receipt> receipt) {}

  Courier(
      Recipient recipient,
      DeliveryQueue queue,
      int mostBytes,
      NotifyApi api,
      MeterRegistry registry) {
    this.recipient = recipient;
    this.queue = queue;
    this.mostBytes = mostBytes;
    this.api = api;
    delivered = counter(registry, recipient, "delivered");
    dropped = counter(registry, recipient, "dropped");
    Gauge.builder("shakedown.notifications.pending", () -> this.queue.notices().size())
        .description("Messages that wait for their destination.")
        .tag("destination", recipient.name())
        .register(registry);
  }

  DeliveryQueue queue() {
    return queue;
  }

  boolean isSending() {
    return inFlight != null;
  }

  void offer(Notice notice) {
    if (!recipient.wants(notice.occasion())) {
      return;
    }
    queue = queue.plus(notice);
    while (queue.notices().size() > 1
        && JSON.asJson(queue).getBytes(StandardCharsets.UTF_8).length > mostBytes) {
      // The first may be on its way.
      drop(queue.notices().get(inFlight == null ? 0 : 1), "too many messages were waiting");
    }
  }

  /** Takes in the answer to the last request, and gives up what is too old. */
  void collect(Instant now) {
    if (inFlight != null && inFlight.receipt.isDone()) {
      Notice notice = inFlight.notice;
      Receipt receipt = inFlight.receipt.join();
      inFlight = null;
      switch (receipt) {
        case Receipt.Delivered _ -> delivered.increment();
        case Receipt.Rejected(String problem) -> drop(notice, problem);
        case Receipt.TryAgain(String problem, Duration _) -> {
          if (!problem.equals(queue.problem())) {
            LOG.warnf("Destination %s will be tried again: %s", recipient.name(), problem);
          }
        }
      }
      queue = queue.after(notice, receipt, now);
    }
    if (inFlight == null) {
      String problem = Objects.requireNonNullElse(queue.problem(), "its turn did not come");
      queue.expired(now).forEach(notice -> drop(notice, "after an hour, " + problem));
    }
  }

  /** Starts the next request if it is time, and calls {@code done} once that has ended. */
  void send(Instant now, Runnable done) {
    Notice notice = inFlight == null ? queue.due(now).orElse(null) : null;
    if (notice != null) {
      var receipt = new CompletableFuture<Receipt>();
      inFlight = new Request(notice, receipt);
      Thread.ofPlatform()
          .name("notify-" + recipient.name())
          .daemon()
          .start(
              () -> {
                receipt.complete(attempt(notice));
                done.run();
              });
    }
  }

  /** The Secret is read each time, so that mending or rotating it needs no restart. */
  private Receipt attempt(Notice notice) {
    try {
      WebhookFormat format = recipient.format();
      return api.secret(recipient.secret())
          .map(
              secret ->
                  WEBHOOKS.post(secret, format.contentType(), JSON.asJson(format.body(notice))))
          .orElseGet(
              () ->
                  new Receipt.TryAgain(
                      "the operator's namespace has no Secret " + recipient.secret()));
    } catch (KubernetesClientException _) {
      return new Receipt.TryAgain("Secret %s could not be read".formatted(recipient.secret()));
    } catch (RuntimeException e) {
      // Its message might quote the address.
      return new Receipt.TryAgain("the request failed with " + e.getClass().getSimpleName());
    }
  }

  private void drop(Notice notice, String why) {
    queue = queue.without(notice);
    dropped.increment();
    String message =
        "Gave up telling %s \"%s\": %s.".formatted(recipient.name(), notice.title(), why);
    LOG.warn(message);
    api.warn(notice.subject(), Dispatcher.DROPPED, message);
  }

  private static Counter counter(MeterRegistry registry, Recipient recipient, String result) {
    return Counter.builder("shakedown.notifications")
        .description("Messages that were delivered, or given up.")
        .tags("destination", recipient.name(), "result", result)
        .register(registry);
  }
}
