package dev.shakedown.e2e.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.api.Durations;
import dev.shakedown.e2e.harness.Experiment;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.TestNamespace;
import dev.shakedown.e2e.harness.Workload;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

@Bench
class ProbeBench {
  private static final int RATE = 1000;
  private static final int SECONDS = 20;
  private static final byte[] REQUEST =
      "GET / HTTP/1.1\r\nHost: web\r\nConnection: close\r\n\r\n".getBytes(US_ASCII);

  /** Reads the baseline of a run, so the fault, on other pods, has no part in it. */
  @Test
  void aThousandRequestsASecond(TestNamespace ns, Operator operator) throws Exception {
    ns.deploy(Workload.nginx("web").replicas(1), Workload.inert("victims"));
    plainClient(ns.url("web", "/"));
    operator.killAndRestart();

    for (var round : new String[] {"first", "second"}) {
      var run =
          Experiment.apply(
                  ns,
                  round,
                  Experiment.podKillOf("victims"),
                  "baseline: %ds\nduration: 1s".formatted(SECONDS),
                  "probes: [{name: web, http: {service: web, port: 8080, rate: %d}}]"
                      .formatted(RATE))
              .awaitRun(1);
      double plain = plainClient(ns.url("web", "/")).percentile(99);

      var before = run.probes().getFirst().before();
      assertThat(before.failed()).as(run.message()).isZero();
      var began = run.probes().getFirst().series().getFirst().time();
      double rate =
          before.requests() * 1000.0 / Duration.between(began, run.injectedAt()).toMillis();
      double p99 = Durations.parse(before.p99()).toNanos() / 1e6;
      var what = "Probe at 1,000 requests a second, %s run after a start: ".formatted(round);
      Table.row(
          what + "rate",
          Table.format("%.1f/s", rate),
          RATE + "/s",
          "within 1%",
          Math.abs(rate - RATE) <= RATE / 100.0);
      Table.ratio(what + "p99, against a plain client", "ms", p99, plain, 1.5);
    }
  }

  /** Blocking sockets, one for each request, timed from when each was due. */
  private static Timings plainClient(URI url) throws InterruptedException, ExecutionException {
    var timings = new Timings();
    var requests = new ArrayList<Future<?>>();
    try (var threads = Executors.newCachedThreadPool()) {
      long start = System.nanoTime();
      for (long i = 0; i < RATE * SECONDS; i++) {
        long due = start + i * 1_000_000_000 / RATE;
        while (System.nanoTime() < due) {
          LockSupport.parkNanos(due - System.nanoTime());
        }
        requests.add(threads.submit(() -> request(url, due, timings)));
      }
    }
    for (var request : requests) {
      request.get();
    }
    return timings;
  }

  private static int request(URI url, long due, Timings timings) throws IOException {
    try (var socket = new Socket(url.getHost(), url.getPort())) {
      socket.getOutputStream().write(REQUEST);
      int length = socket.getInputStream().read(new byte[1024]);
      timings.add(due, System.nanoTime());
      return length;
    }
  }
}
