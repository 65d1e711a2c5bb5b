package dev.shakedown.app.probe;

import dev.shakedown.api.experiment.Tls;
import dev.shakedown.api.experiment.TrafficProbe;
import dev.shakedown.core.probe.traffic.Endpoint;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** The options that send a request to the chosen address and nowhere else. */
final class HttpTargets {
  private static final int MOST_ORDERLY_CLOSES = 200;

  private HttpTargets() {}

  static HttpClientOptions client(TrafficProbe probe, @Nullable Tls tls) {
    var options =
        new HttpClientOptions()
            .setConnectTimeout(connectLimit(probe))
            .setMaxHeaderSize(64 * 1024)
            .setSoLinger(linger(probe));
    if (tls != null) {
      options.setSsl(true).setForceSni(true);
      if (tls.ca() != null) {
        options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(tls.ca())));
      }
    }
    return options;
  }

  /**
   * A closed connection holds its port for a minute, so some 470 a second use them all up. A fast
   * probe ends each with a reset instead, once it has the whole answer.
   */
  static int linger(TrafficProbe probe) {
    return peakRate(probe) > MOST_ORDERLY_CLOSES ? 0 : -1;
  }

  static int peakRate(TrafficProbe probe) {
    return probe.steps().stream().reduce(probe.steadyRate(), Math::max);
  }

  static int connectLimit(TrafficProbe probe) {
    return Math.clamp(probe.requestLimit().toMillis(), 1, Integer.MAX_VALUE);
  }

  static RequestOptions request(Endpoint endpoint, Endpoint.Destination to, @Nullable Tls tls) {
    return new RequestOptions()
        .setServer(SocketAddress.inetSocketAddress(to.port(), to.ip()))
        .setHost(tls != null && tls.serverName() != null ? tls.serverName() : endpoint.hostName())
        .setPort(to.port())
        .setFollowRedirects(false)
        .putHeader("user-agent", "shakedown");
  }
}
