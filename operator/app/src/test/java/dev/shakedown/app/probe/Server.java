package dev.shakedown.app.probe;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A server on loopback, with a certificate for the Service web in namespace shop. */
public final class Server implements AutoCloseable {
  private static final String PASSWORD = "changeit";

  final Vertx vertx = Vertx.vertx();
  public final String ca;
  private final Path keys;

  public Server(Path folder) throws IOException, InterruptedException {
    keys = folder.resolve("keys.p12");
    keytool(
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=web",
        "-ext",
        "SAN=dns:web.shop.svc,ip:127.0.0.1");
    ca = keytool("-exportcert", "-rfc");
  }

  /** Returns the port. */
  public int serve(boolean tls, Handler<HttpServerRequest> handler) {
    var options = new HttpServerOptions();
    if (tls) {
      options
          .setSsl(true)
          .setUseAlpn(true)
          .setKeyCertOptions(new PfxOptions().setPath(keys.toString()).setPassword(PASSWORD));
    }
    return vertx
        .createHttpServer(options)
        .exceptionHandler(_ -> {})
        .requestHandler(handler)
        .listen(0, "127.0.0.1")
        .toCompletionStage()
        .toCompletableFuture()
        .join()
        .actualPort();
  }

  @Override
  public void close() {
    vertx.close();
  }

  private String keytool(String... arguments) throws IOException, InterruptedException {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                keys.toString(),
                "-storepass",
                PASSWORD));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
