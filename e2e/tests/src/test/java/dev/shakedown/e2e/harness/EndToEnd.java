package dev.shakedown.e2e.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a class of end-to-end tests. Its methods may take a {@link Cluster}, the {@link Operator},
 * and any number of {@link TestNamespace}s, each new, opted in, and deleted afterwards.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith({LoadLimit.class, Harness.class})
public @interface EndToEnd {}
