package dev.shakedown.injector.linux;

import java.io.IOException;

/** The kernel said no. */
public final class KernelException extends IOException {
  public static final int EPERM = 1;
  public static final int ENOENT = 2;
  static final int ESRCH = 3;
  static final int EAGAIN = 11;
  static final int EACCES = 13;
  static final int EINVAL = 22;
  static final int ENOBUFS = 105;

  private static final long serialVersionUID = 1;

  private final int errno;

  KernelException(String what, int errno) {
    super(what + ": " + Libc.describe(errno));
    this.errno = errno;
  }

  public int errno() {
    return errno;
  }
}
