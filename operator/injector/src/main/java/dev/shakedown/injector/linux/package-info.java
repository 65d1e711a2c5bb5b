/**
 * The system calls that Java lacks: network namespaces, netlink, raw sockets, pidfds and ptrace.
 */
@NullMarked
package dev.shakedown.injector.linux;

import org.jspecify.annotations.NullMarked;
