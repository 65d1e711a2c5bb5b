package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.ValidationRule;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/** One field for each fault, of which exactly one is set. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
    value =
        "[has(self.podKill), has(self.networkPolicy), has(self.latency), has(self.packetLoss),"
            + " has(self.partition), has(self.connectionReset), has(self.dnsFailure),"
            + " has(self.requests), has(self.connectionExhaustion), has(self.nodeDrain),"
            + " has(self.containerKill), has(self.freeze), has(self.cpuThrottle),"
            + " has(self.rollingRestart), has(self.bandwidth), has(self.mtuBlackHole),"
            + " has(self.observe)]"
            + ".exists_one(given, given)",
    message = "give exactly one fault, such as podKill: {}")
public record FaultSpec(
    @JsonPropertyDescription("Evicts or deletes the victims.") @Nullable PodKillSpec podKill,
    @JsonPropertyDescription("Isolates the victims with a NetworkPolicy.")
        @Nullable IsolationSpec networkPolicy,
    @JsonPropertyDescription("Delays the victims' packets.") @Nullable LatencySpec latency,
    @JsonPropertyDescription("Loses a share of the victims' packets.")
        @Nullable PacketLossSpec packetLoss,
    @JsonPropertyDescription("Drops the victims' packets, those of open connections too.")
        @Nullable CutSpec partition,
    @JsonPropertyDescription("Resets the victims' connections at both ends, and refuses new ones.")
        @Nullable CutSpec connectionReset,
    @JsonPropertyDescription("Drops the victims' DNS queries, so that lookups time out.")
        @Nullable NoOptions dnsFailure,
    @JsonPropertyDescription(
            "Delays or alters cleartext HTTP and gRPC requests to the victims, or from them.")
        @Nullable RequestsSpec requests,
    @JsonPropertyDescription("Holds idle connections open to the victims.")
        @Nullable ConnectionExhaustionSpec connectionExhaustion,
    @JsonPropertyDescription("Evicts the target's pods from one node, and keeps them off it.")
        @Nullable NoOptions nodeDrain,
    @JsonPropertyDescription("Kills a container's processes with SIGKILL, as the OOM killer does.")
        @Nullable ContainerSpec containerKill,
    @JsonPropertyDescription("Stops every process of a container, as a long pause does.")
        @Nullable ContainerSpec freeze,
    @JsonPropertyDescription(
            "Stops a container's processes for a share of the time, as a CPU limit does.")
        @Nullable CpuThrottleSpec cpuThrottle,
    @JsonPropertyDescription("Evicts every pod in turn, each once the last is ready again.")
        @Nullable NoOptions rollingRestart,
    @JsonPropertyDescription("Limits the victims' throughput.") @Nullable BandwidthSpec bandwidth,
    @JsonPropertyDescription("Silently drops the victims' large packets.")
        @Nullable MtuBlackHoleSpec mtuBlackHole,
    @JsonPropertyDescription("Breaks nothing, and records whom the victims call.")
        @Nullable NoOptions observe) {

  public FaultSpec(
      @Nullable PodKillSpec podKill,
      @Nullable IsolationSpec networkPolicy,
      @Nullable LatencySpec latency,
      @Nullable PacketLossSpec packetLoss,
      @Nullable CutSpec partition,
      @Nullable CutSpec connectionReset,
      @Nullable NoOptions dnsFailure,
      @Nullable RequestsSpec requests,
      @Nullable ConnectionExhaustionSpec connectionExhaustion,
      @Nullable NoOptions nodeDrain) {
    this(
        podKill,
        networkPolicy,
        latency,
        packetLoss,
        partition,
        connectionReset,
        dnsFailure,
        requests,
        connectionExhaustion,
        nodeDrain,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }
}
