package dev.shakedown.app.notify;

import dev.shakedown.api.Durations;
import dev.shakedown.core.notify.Receipt;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/**
 * Posts one message. A webhook's address is a credential, and exceptions quote it, so none leaves
 * this class.
 *
 * @param limit the time for the whole exchange
 */
record Webhooks(Duration limit) {
  private static final int BODY_BYTES = 1024;

  /** {@code secret} holds the keys of the destination's Secret. */
  Receipt post(Map<String, String> secret, String contentType, String body) {
    HttpRequest request;
    HttpClient client;
    try {
      var draft =
          HttpRequest.newBuilder(
                  URI.create(secret.getOrDefault("url", secret.getOrDefault("address", ""))))
              .header("Content-Type", contentType)
              .header("User-Agent", "shakedown")
              .POST(HttpRequest.BodyPublishers.ofString(body));
      if (secret.containsKey("token")) {
        draft.header("Authorization", "Bearer " + secret.get("token"));
      }
      request = draft.build();
    } catch (IllegalArgumentException _) {
      return new Receipt.TryAgain(
          "its Secret needs an http or https address under the key url, and any token on one line");
    }
    try {
      // Over plain HTTP, the default would offer an upgrade that some receivers choke on.
      var builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
      String ca = secret.get("ca.crt");
      client = (ca == null ? builder : builder.sslContext(trusting(ca))).build();
    } catch (GeneralSecurityException | IOException _) {
      return new Receipt.TryAgain("the key ca.crt of its Secret holds no certificate in PEM");
    }
    try {
      return send(client, request);
    } finally {
      client.shutdownNow();
    }
  }

  private Receipt send(HttpClient client, HttpRequest request) {
    var start = new ByteArrayOutputStream();
    var keepStart =
        HttpResponse.BodyHandlers.ofByteArrayConsumer(
            chunk ->
                chunk.ifPresent(
                    bytes ->
                        start.write(bytes, 0, Math.min(bytes.length, BODY_BYTES - start.size()))));
    try {
      var response =
          client.sendAsync(request, keepStart).get(limit.toMillis(), TimeUnit.MILLISECONDS);
      return Receipt.of(
          response.statusCode(),
          start.toString(StandardCharsets.UTF_8),
          response.headers().firstValue("Retry-After").orElse(null),
          Instant.now());
    } catch (ExecutionException e) {
      return new Receipt.TryAgain(
          e.getCause() instanceof SSLException
              ? "TLS failed; a private authority goes under the key ca.crt of its Secret"
              : "it could not be reached");
    } catch (TimeoutException | InterruptedException _) {
      return new Receipt.TryAgain("it did not answer within " + Durations.format(limit));
    }
  }

  private static SSLContext trusting(String pem) throws GeneralSecurityException, IOException {
    var store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    var text = new ByteArrayInputStream(pem.getBytes(StandardCharsets.UTF_8));
    for (Certificate certificate :
        CertificateFactory.getInstance("X.509").generateCertificates(text)) {
      store.setCertificateEntry("ca" + store.size(), certificate);
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
