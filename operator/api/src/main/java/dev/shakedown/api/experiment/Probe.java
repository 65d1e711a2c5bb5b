package dev.shakedown.api.experiment;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** One thing that is measured through a run. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
    value =
        "[has(self.http), has(self.tcp), has(self.grpc), has(self.prometheus),"
            + " has(self.job)].exists_one(given, given)",
    message = "give exactly one of http, tcp, grpc, prometheus and job")
@ValidationRule(
    value =
        "has(self.http) || !has(self.expect) || !(has(self.expect.status) ||"
            + " has(self.expect.rejectWithin))",
    message = "expect.status and expect.rejectWithin need an http probe")
@ValidationRule(
    value =
        "has(self.http) || has(self.tcp) || !has(self.expect) || !has(self.expect.bodyContains)",
    message = "expect.bodyContains needs an http or tcp probe")
@ValidationRule(
    value =
        "has(self.http) || has(self.tcp) || has(self.grpc) || !((has(self.expect) &&"
            + " (has(self.expect.successPercent) || has(self.expect.p99))) || (has(self.abort) &&"
            + " has(self.abort.successPercent)))",
    message = "successPercent and p99 need an http, tcp or grpc probe")
@ValidationRule(
    value =
        "(has(self.prometheus) && has(self.prometheus.query)) == (has(self.expect) &&"
            + " (has(self.expect.min) || has(self.expect.max) || has(self.expect.maxIncrease) ||"
            + " has(self.expect.maxIncreasePercent)))",
    message =
        "prometheus.query needs one of expect.min, max, maxIncrease and maxIncreasePercent, and"
            + " they need it")
@ValidationRule(
    value =
        "has(self.prometheus) || !has(self.abort) || !(has(self.abort.min) || has(self.abort.max))",
    message = "abort.min and abort.max need a prometheus probe")
@ValidationRule(
    value =
        "has(self.http) || has(self.tcp) || has(self.grpc) || !has(self.expect) ||"
            + " !has(self.expect.maxOutage)",
    message = "expect.maxOutage needs an http, tcp or grpc probe")
public record Probe(
    @JsonPropertyDescription("Names the probe in status and in metrics.")
        @Required
        @Size(max = 63)
        @Pattern("^[A-Za-z0-9]([-_.A-Za-z0-9]*[A-Za-z0-9])?$")
        String name,
    @JsonPropertyDescription(
            "What the probe protects, which decides the outcome when its expectation breaks:"
                + " Integrity gives CorruptedState, Resources gives Leak or UnboundedGrowth, and"
                + " Load gives RetryStorm.")
        @Default("Availability")
        @Nullable Guard guards,
    @JsonPropertyDescription("Sends HTTP requests to a Service at a steady rate.")
        @Nullable HttpProbe http,
    @JsonPropertyDescription("Opens TCP connections to a Service at a steady rate.")
        @Nullable TcpProbe tcp,
    @JsonPropertyDescription("Calls the standard gRPC health check of a Service at a steady rate.")
        @Nullable GrpcProbe grpc,
    @JsonPropertyDescription("Reads the Prometheus that the admin configured.")
        @Nullable PrometheusProbe prometheus,
    @JsonPropertyDescription(
            "Runs your own check, before the fault and after recovery, or also during it.")
        @Nullable JobProbe job,
    @JsonPropertyDescription(
            "What must hold, or the run is Failed. By default, no more requests may be lost than"
                + " without the fault.")
        @Nullable Expect expect,
    @JsonPropertyDescription(
            "The line at which the fault is withdrawn at once, and the run is Aborted.")
        @Nullable AbortLine abort)
    implements ProbeBuilder.With {

  /** What a probe protects. */
  public enum Guard {
    Availability,
    Integrity,
    Resources,
    Load
  }

  /** The part that sends traffic, if this probe does. */
  public @Nullable TrafficProbe traffic() {
    return http != null ? http : tcp != null ? tcp : grpc;
  }

  public Expect expectation() {
    return requireNonNullElse(expect, Expect.DEFAULTS);
  }

  public AbortLine abortLine() {
    return requireNonNullElse(abort, AbortLine.DEFAULTS);
  }
}
