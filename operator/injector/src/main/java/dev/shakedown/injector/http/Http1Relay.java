package dev.shakedown.injector.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shakedown.core.fault.injection.Effect.AlterRequests;
import dev.shakedown.core.fault.injection.Effect.Alteration;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Relays HTTP/1.1 byte for byte. A codec would write each message anew, and could not give back
 * what it had read of another protocol.
 *
 * <p>One thread reads requests and passes them on. Another copies whatever the server says, and
 * looks at it only when the first has left word that an answer is due. So a protocol that is not
 * HTTP flows through both unchanged, whichever side speaks first.
 */
final class Http1Relay {
  private static final int STALL_MILLIS = 1000;
  private static final int ANSWER_MILLIS = 30_000;
  private static final int BUFFER = 8192;
  private static final Duration IDLE = Duration.ofMillis(100);

  /** What to do with the final response to a request, in place of passing its head on. */
  private interface Answer {
    void handle(Head response, InputStream rest) throws IOException;
  }

  private final Socket client;
  private final Relay.Dialer dialer;
  private final Tampering tampering;

  /** Settled by whichever side speaks first. Once true, this relay no longer touches the client. */
  private final CompletableFuture<Boolean> isHttp2 = new CompletableFuture<>();

  private volatile @Nullable Socket server;
  private volatile @Nullable Answer due;
  private volatile boolean forwarding;
  private volatile long lastActive = System.nanoTime();

  Http1Relay(Socket client, Relay.Dialer dialer, Tampering tampering) {
    this.client = client;
    this.dialer = dialer;
    this.tampering = tampering;
  }

  /** Returns when both sides have finished, or at once with all that an HTTP/2 client has said. */
  Optional<byte[]> run() {
    try (var upstream = dialer.dial()) {
      server = upstream;
      client.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      var answers = Thread.ofVirtual().start(() -> relayAnswers(upstream));
      try {
        var in = new BufferedInputStream(client.getInputStream());
        var first = nextHead(in);
        if (first != null && first.opensHttp2() && isHttp2.complete(true)) {
          var said = new ByteArrayOutputStream();
          first.writeTo(said);
          said.write(in.readNBytes(in.available()));
          return Optional.of(said.toByteArray());
        }
        isHttp2.complete(false);
        if (first != null && !first.isRequest()) {
          tampering.countConnection(first.opensTls() ? AlterRequests.TLS : AlterRequests.NOT_HTTP);
        }
        relayRequests(first, in, upstream.getOutputStream());
        upstream.shutdownOutput();
      } catch (IOException e) {
        // A server may answer and hang up before it has read everything: the answer still counts.
        if (!answers.join(IDLE)) {
          reset();
        }
      }
      answers.join();
    } catch (IOException | InterruptedException e) {
      reset();
    }
    return Optional.empty();
  }

  /** Hangs up as a server does on a kept-alive connection between two requests. */
  void closeIfIdle() {
    if (!forwarding && due == null && System.nanoTime() - lastActive > IDLE.toNanos()) {
      hangUp(false);
    }
  }

  void reset() {
    hangUp(true);
  }

  /** Null once the client has no more to say. */
  private @Nullable Head nextHead(InputStream in) throws IOException {
    if (peek(in) < 0) {
      return null;
    }
    forwarding = true;
    client.setSoTimeout(STALL_MILLIS);
    var head = Head.readRequest(in);
    client.setSoTimeout(0);
    return head;
  }

  private void relayRequests(@Nullable Head first, InputStream in, OutputStream out)
      throws IOException {
    for (var head = first; head != null; head = nextHead(in)) {
      boolean pipelined = due != null;
      if (!head.isRequest() || head.leavesHttp() || pipelined) {
        head.writeTo(out);
        forwarding = false;
        in.transferTo(out);
        return;
      }
      var request = head.withoutOfferOfHttp2();
      if (tampering.matches(request.method(), request.path())) {
        alter(tampering.admit(false).join().orElse(null), request, in, out);
      } else {
        forward(request, in, out, this::pass);
      }
      lastActive = System.nanoTime();
      forwarding = false;
    }
  }

  private void alter(@Nullable Alteration alteration, Head head, InputStream in, OutputStream out)
      throws IOException {
    switch (alteration) {
      case null -> overtake(head, in, out);
      case DROP -> cut();
      case DROP_RESPONSE -> forward(head, in, out, (_, _) -> cut());
      case DUPLICATE -> duplicate(head, in, out);
      case REORDER -> {
        tampering.holdUntilOvertaken().join();
        overtake(head, in, out);
      }
      case RESPOND -> respond(head, in);
      case TRUNCATE ->
          forward(head, in, out, head.method().equals("HEAD") ? this::pass : this::truncate);
    }
  }

  private void forward(Head head, InputStream in, OutputStream out, Answer answer)
      throws IOException {
    due = answer;
    head.writeTo(out);
    Body.copy(head, in, out);
  }

  private void pass(Head response, InputStream rest) throws IOException {
    response.writeTo(client.getOutputStream());
  }

  private void overtake(Head head, InputStream in, OutputStream out) throws IOException {
    var releaseEarlier = tampering.overtaking();
    forward(
        head,
        in,
        out,
        (response, rest) -> {
          releaseEarlier.run();
          pass(response, rest);
        });
  }

  private void cut() {
    tampering.countAltered();
    reset();
  }

  private void truncate(Head response, InputStream rest) throws IOException {
    pass(response, rest);
    boolean hasBody = response.isResponse() && !response.text().startsWith("304", 9);
    if (hasBody && Body.copyHalf(response, rest, client.getOutputStream())) {
      tampering.countAltered();
      hangUp(false);
    }
  }

  private void respond(Head head, InputStream in) throws IOException {
    if (!head.expectsContinue()) {
      Body.copy(head, in, OutputStream.nullOutputStream());
    }
    var response = "HTTP/1.1 %d Injected\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    client.getOutputStream().write(response.formatted(tampering.status()).getBytes(ISO_8859_1));
    tampering.countAltered();
    hangUp(false);
  }

  /** The copy goes after the first is answered, as a retry or a redelivery would. */
  private void duplicate(Head head, InputStream in, OutputStream out) throws IOException {
    var answered = new CompletableFuture<Boolean>();
    try (var copy = new RequestCopy(out, tampering)) {
      forward(
          head,
          in,
          copy,
          (response, rest) -> {
            answered.complete(true);
            pass(response, rest);
          });
      if (!copy.isWhole()) {
        tampering.countTooLarge();
      } else if (answered.completeOnTimeout(false, ANSWER_MILLIS, TimeUnit.MILLISECONDS).join()) {
        sendAgain(copy);
      }
    }
  }

  private void sendAgain(RequestCopy copy) {
    try (var second = dialer.dial()) {
      second.setSoTimeout(ANSWER_MILLIS);
      second.getOutputStream().write(copy.bytes());
      tampering.countAltered();
      var in = new BufferedInputStream(second.getInputStream());
      Head response;
      do {
        response = Head.readResponse(in);
      } while (response.isInterim());
    } catch (IOException copyFailed) {
      // The client knows nothing of the copy, so its own connection goes on.
    }
  }

  private void relayAnswers(Socket upstream) {
    try {
      var in = new BufferedInputStream(upstream.getInputStream());
      var buffer = new byte[BUFFER];
      // A gRPC server may send its settings, which begin with a zero, before the client has spoken.
      int patience = peek(in) == 0 ? STALL_MILLIS : 0;
      if (isHttp2.completeOnTimeout(false, patience, TimeUnit.MILLISECONDS).join()) {
        return;
      }
      while (peek(in) >= 0) {
        lastActive = System.nanoTime();
        var answer = due;
        if (answer == null) {
          client.getOutputStream().write(buffer, 0, in.read(buffer));
          continue;
        }
        var response = Head.readResponse(in);
        if (response.isInterim()) {
          pass(response, in);
        } else {
          due = null;
          answer.handle(response, in);
        }
      }
      client.shutdownOutput();
    } catch (IOException e) {
      isHttp2.complete(false);
      if (!isHttp2.join()) {
        reset();
      }
    }
  }

  /** Waits for the next byte, and leaves it unread. */
  private static int peek(InputStream in) throws IOException {
    in.mark(1);
    int next = in.read();
    in.reset();
    return next;
  }

  private void hangUp(boolean abruptly) {
    var upstream = server;
    // The client is closed first: closing the server's side wakes a thread that would reset it.
    try (upstream;
        client) {
      if (abruptly) {
        client.setSoLinger(true, 0);
      }
    } catch (IOException alreadyClosed) {
      // Both threads may hang up at once.
    }
  }
}
