package dev.shakedown.injector.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The start of an HTTP/1.1 message, exactly as it came, up to its empty line. When the bytes turn
 * out to be something else, it is as many of them as were read.
 */
record Head(String text) {
  private static final int MAX_LENGTH = 32 * 1024;
  private static final Pattern REQUEST_LINE =
      Pattern.compile("[A-Z]{3,20} [!-~]++ HTTP/1\\.[01]\r\n");
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.[01] \\d{3}[^\r\n]*+\r\n");

  private static final Pattern H2C_OFFER = Pattern.compile("(?i)\r\nupgrade: *h2c *(?=\r\n)");

  /** Lines no longer than this are checked after every byte, to spot other protocols at once. */
  private static final int CHECKED_PREFIX = 32;

  static Head readRequest(InputStream in) throws IOException {
    return read(in, REQUEST_LINE);
  }

  static Head readResponse(InputStream in) throws IOException {
    return read(in, STATUS_LINE);
  }

  private static Head read(InputStream in, Pattern firstLine) throws IOException {
    var text = new StringBuilder();
    boolean inFirstLine = true;
    try {
      for (int next; text.length() < MAX_LENGTH && (next = in.read()) >= 0; ) {
        text.append((char) next);
        if (inFirstLine && (next == '\n' || text.length() <= CHECKED_PREFIX)) {
          var match = firstLine.matcher(text);
          inFirstLine = !match.matches();
          if (inFirstLine && !match.hitEnd()) {
            break;
          }
        } else if (next == '\n' && text.indexOf("\r\n\r\n", text.length() - 4) >= 0) {
          break;
        }
      }
    } catch (SocketTimeoutException stalled) {
      // The sender waits for an answer to what it has said so far, so this is not a head.
    }
    return new Head(text.toString());
  }

  boolean isRequest() {
    return text.endsWith("\r\n\r\n") && REQUEST_LINE.matcher(text).lookingAt();
  }

  boolean isResponse() {
    return text.endsWith("\r\n\r\n") && STATUS_LINE.matcher(text).lookingAt();
  }

  /** Reading stops at the first byte of HTTP/2's preface that no HTTP/1.1 request could have. */
  boolean opensHttp2() {
    return text.equals("PRI * HTTP/2");
  }

  /** The type of a handshake record, with which a TLS client begins. */
  boolean opensTls() {
    return text.equals("\u0016");
  }

  /**
   * Java's client offers HTTP/2 with every request. A proxy may turn that down, and the requests
   * that follow then stay readable.
   */
  Head withoutOfferOfHttp2() {
    return new Head(H2C_OFFER.matcher(text).replaceAll(""));
  }

  /** Such as 100 Continue: the real response follows. */
  boolean isInterim() {
    return isResponse() && word(1).startsWith("1");
  }

  String method() {
    return word(0);
  }

  String path() {
    return word(1).replaceFirst("^https?://[^/]*", "");
  }

  /** Whether what follows this request, or where it ends, is beyond HTTP/1.1's own framing. */
  boolean leavesHttp() {
    var lengths = values("content-length");
    var encodings = values("transfer-encoding");
    return method().equals("CONNECT")
        || !withoutOfferOfHttp2().values("upgrade").isEmpty()
        || lengths.size() + encodings.size() > 1
        || (!lengths.isEmpty() && contentLength().isEmpty())
        || (!encodings.isEmpty() && !isChunked());
  }

  boolean isChunked() {
    return values("transfer-encoding").stream().anyMatch("chunked"::equalsIgnoreCase);
  }

  boolean expectsContinue() {
    return !values("expect").isEmpty();
  }

  Optional<Long> contentLength() {
    return values("content-length").stream()
        .filter(value -> value.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .findFirst();
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(text.getBytes(ISO_8859_1));
  }

  private String word(int index) {
    return text.split("[ \r]", index + 2)[index];
  }

  private List<String> values(String header) {
    var start = header + ":";
    return text.lines()
        .filter(line -> line.regionMatches(true, 0, start, 0, start.length()))
        .map(line -> line.substring(start.length()).strip())
        .toList();
  }
}
