package dev.shakedown.app.fault.injector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.fault.injector.InjectorEndpoint.Invitation;
import dev.shakedown.core.fault.injection.Message;
import dev.shakedown.core.fault.injection.Wire;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InjectorEndpointTest {
  record Loopback(Optional<String> template, String address, int port) implements InjectorSettings {
    @Override
    public Optional<String> processTemplate() {
      return Optional.empty();
    }
  }

  private final InjectorEndpoint endpoint =
      new InjectorEndpoint(new Loopback(Optional.empty(), "127.0.0.1", 0));
  private final AtomicInteger admitted = new AtomicInteger();
  private final Invitation invitation = endpoint.invite(_ -> admitted.incrementAndGet());

  @AfterEach
  void close() throws IOException {
    endpoint.close();
  }

  @Test
  void aSecretAdmitsOneConnection() throws IOException {
    say(hello(invitation.secret()));
    say(hello(invitation.secret()));

    assertThat(admitted).hasValue(1);
  }

  @Test
  void aRevokedSecretAdmitsNone() throws IOException {
    endpoint.revoke(invitation);

    say(hello(invitation.secret()));

    assertThat(admitted).hasValue(0);
  }

  @Test
  void anythingElseIsTurnedAwayAndTheSecretStaysGood() throws IOException {
    for (var line :
        List.of(
            hello("guess"), "{\"@type\":\"Hello\"}\n", "GET / HTTP/1.1\r\n", "x".repeat(1000))) {
      say(line);
    }
    assertThat(admitted).hasValue(0);

    say(hello(invitation.secret()));

    assertThat(admitted).hasValue(1);
  }

  private static String hello(String secret) {
    return Wire.encode(new Message.Hello(secret));
  }

  /** Returns when the endpoint has hung up. */
  private void say(String text) throws IOException {
    try (var socket = new Socket(invitation.host(), invitation.port())) {
      socket.setSoTimeout(10_000);
      socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    } catch (SocketException reset) {
      // Hanging up with bytes unread is a reset.
    }
  }
}
