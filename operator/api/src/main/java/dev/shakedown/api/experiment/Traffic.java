package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import dev.shakedown.api.Selector;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows a packet fault. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Traffic(
    @JsonPropertyDescription(
            "Egress is what the victim sends and Ingress what it receives. Both is either, and"
                + " their replies. The default is Egress for latency and packetLoss, so that a"
                + " round trip is hit once, and Both for the other faults.")
        @Nullable Direction direction,
    @JsonPropertyDescription(
            "The other end. Peers that appear during the run are covered. The default is anyone.")
        @Size(max = 16)
        List<Peer> peers,
    @JsonPropertyDescription(
            "Destination ports: the peer's for Egress, the victim's own for Ingress. For a service"
                + " peer, its port or its targetPort. The default is all.")
        @Size(max = 32)
        @ValidationRule(
            value = "self.all(port, port >= 1 && port <= 65535)",
            message = "each port must be from 1 to 65535")
        List<Integer> ports,
    @JsonPropertyDescription(
            "Also hit the kubelet's probes of the victim, which are spared by default. A failing"
                + " liveness probe restarts the container.")
        boolean includeKubeletProbes,
    @JsonPropertyDescription("Only packets of this IP family. The default is both.")
        @Nullable Family family) {

  public static final Traffic ALL = new Traffic(null, List.of(), List.of(), false);
  static final String DESCRIPTION = "Narrows the fault by direction, peers and ports.";

  public Traffic {
    peers = Lists.orEmpty(peers);
    ports = Lists.orEmpty(ports);
  }

  public Traffic(
      @Nullable Direction direction,
      List<Peer> peers,
      List<Integer> ports,
      boolean includeKubeletProbes) {
    this(direction, peers, ports, includeKubeletProbes, null);
  }

  /** The other end of some traffic. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @ValidationRule(
      value =
          "[has(self.service), has(self.podSelector), has(self.cidr), has(self.host)]"
              + ".exists_one(given, given)",
      message = "give exactly one of service, podSelector, cidr and host")
  public record Peer(
      @JsonPropertyDescription("A Service: its ClusterIPs and the pods behind it.")
          @Nullable ServiceName service,
      @JsonPropertyDescription(
              "Pods of the experiment's namespace, and the Services that lead only to them.")
          @ValidationRule(
              value = Selector.NOT_EMPTY_RULE,
              message = "must not be empty: give matchLabels or matchExpressions")
          @Nullable Selector podSelector,
      @JsonPropertyDescription("An IPv4 or IPv6 address, or a block of them.")
          @Size(max = 49)
          @ValidationRule(
              value = "self.matches('^(" + IPV4_BLOCK + "|" + IPV6_BLOCK + ")$')",
              message = "must be an IP address or a block such as 10.0.0.0/8")
          @Nullable String cidr,
      @JsonPropertyDescription("A DNS name, which the operator resolves throughout the run.")
          @Size(max = 253)
          @Pattern("^[A-Za-z0-9]([-A-Za-z0-9.]*[A-Za-z0-9.])?$")
          @Nullable String host) {
    // Kubernetes 1.30 rejects CEL's own isCIDR(). The operator checks the groups of an IPv6 block.
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final String IPV4_BLOCK =
        "(" + OCTET + "[.]){3}" + OCTET + "(/(3[0-2]|[12]?[0-9]))?";
    private static final String IPV6_BLOCK =
        "([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*(/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))?";
  }

  /** Names a Service. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record ServiceName(
      @JsonPropertyDescription("The Service's name.") @Required @Size(max = 63) @Pattern(DNS_LABEL)
          String name,
      @JsonPropertyDescription("Its namespace. The default is the experiment's.")
          @Size(max = 63)
          @Pattern(DNS_LABEL)
          @Nullable String namespace) {
    private static final String DNS_LABEL = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$";
  }
}
