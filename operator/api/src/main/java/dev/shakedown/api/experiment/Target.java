package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.shakedown.api.Lists;
import dev.shakedown.api.Selector;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pods that an experiment aims at. */
@RecordBuilder
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
    value = "has(self.workload) != has(self.selector)",
    message = "give exactly one of workload and selector")
@ValidationRule(
    value = "!(has(self.pods) && has(self.domain))",
    message = "give pods or domain, not both")
@ValidationRule(
    value =
        "!has(self.leader) || !(has(self.pods) || (has(self.domain) && has(self.domain.value)))",
    message = "leader chooses the victim, so leave out pods and domain.value")
@ValidationRule(
    value =
        "[has(self.pod), has(self.avoid), has(self.domain) || has(self.leader)].filter(given,"
            + " given).size() <= 1 && !(has(self.pod) && has(self.pods))",
    message = "pod goes with no other choice of victims, and avoid only with pods")
public record Target(
    @JsonPropertyDescription("The workload whose pods are targeted.")
        @Nullable NamedWorkload workload,
    @JsonPropertyDescription(
            "The labels of the targeted pods. Limits apply to each workload that owns one.")
        @ValidationRule(
            value = Selector.NOT_EMPTY_RULE,
            message = "must not be empty: give matchLabels or matchExpressions")
        @Nullable Selector selector,
    @JsonPropertyDescription(
            "How many victims: a number, or a percentage of the desired replicas such as \"30%\","
                + " rounded down. The default is 1.")
        @ValidationRule(
            value =
                "type(self) == int ? self >= 0 && self <= 10000 :"
                    + " self.matches('^(100|[1-9]?[0-9])%$')",
            message = "must be a whole number up to 10000, or a percentage from 0% to 100%")
        @Nullable IntOrString pods,
    @JsonPropertyDescription(
            "Instead of pods: every targeted pod in one zone or on one node is a victim.")
        @Nullable Domain domain,
    @JsonPropertyDescription(
            "Instead of pods: the victim is the leader, which is looked up again just before the"
                + " fault. With domain, or for nodeDrain, it is the leader's zone or node that is"
                + " hit.")
        @Nullable Leader leader,
    @JsonPropertyDescription("The names of pods that become victims only if no others can.")
        @Size(max = 16)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> avoid,
    @JsonPropertyDescription(
            "Instead of pods: the name of the one victim. The run is Refused unless it is a ready"
                + " pod of the target.")
        @Size(min = 1, max = 253)
        @Nullable String pod)
    implements TargetBuilder.With {

  public Target {
    avoid = Lists.orEmpty(avoid);
  }

  public Target(
      @Nullable NamedWorkload workload,
      @Nullable Selector selector,
      @Nullable IntOrString pods,
      @Nullable Domain domain) {
    this(workload, selector, pods, domain, null, List.of(), null);
  }

  public static Target of(String kind, String name) {
    return new Target(new NamedWorkload(null, kind, name), null, null, null);
  }

  /** A workload in the experiment's namespace. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record NamedWorkload(
      @JsonPropertyDescription("Needed only when two API groups have a kind of this name.")
          @Size(min = 1, max = 317)
          @Nullable String apiVersion,
      @JsonPropertyDescription(
              "Deployment, StatefulSet, DaemonSet, or any other kind that owns pods or"
                  + " ReplicaSets.")
          @Required
          @Size(max = 63)
          @Pattern("^[A-Z][A-Za-z0-9]*$")
          String kind,
      @JsonPropertyDescription("The workload's name.") @Required @Size(min = 1, max = 253)
          String name) {}

  /** A failure domain. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Domain(
      @JsonPropertyDescription(
              "The node label that names the domain, such as topology.kubernetes.io/zone or"
                  + " kubernetes.io/hostname.")
          @Required
          @Size(min = 1, max = 317)
          String key,
      @JsonPropertyDescription(
              "The domain to hit. By default each run picks one that the limits allow.")
          @Size(min = 1, max = 63)
          @Nullable String value) {}
}
