package dev.shakedown.injector.http;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes a request on and keeps a copy of it, unless it is too large. */
final class RequestCopy extends OutputStream {
  private static final int MAX_BYTES = 1 << 20;

  private final OutputStream server;
  private final Tampering tampering;
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private boolean whole = true;

  RequestCopy(OutputStream server, Tampering tampering) {
    this.server = server;
    this.tampering = tampering;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    server.write(bytes, offset, length);
    whole = whole && kept.size() + length <= MAX_BYTES && tampering.reserve(length);
    if (whole) {
      kept.write(bytes, offset, length);
    }
  }

  boolean isWhole() {
    return whole;
  }

  byte[] bytes() {
    return kept.toByteArray();
  }

  @Override
  public void close() {
    tampering.reserve(-kept.size());
    kept.reset();
  }
}
