package dev.shakedown.api.experiment;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import dev.shakedown.api.Names;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/** Forces one fault on one workload, and judges what happened. */
@Group(Names.GROUP)
@Version(Names.VERSION)
@Plural("resilienceexperiments")
@ShortNames("rexp")
@Categories("shakedown")
@JsonClassDescription("Forces one fault on one workload, and judges what happened.")
@AdditionalPrinterColumn(name = "Fault", jsonPath = ".status.fault")
@AdditionalPrinterColumn(name = "Phase", jsonPath = ".status.phase")
@AdditionalPrinterColumn(name = "Verdict", jsonPath = ".status.run.verdict")
@AdditionalPrinterColumn(name = "Reason", jsonPath = ".status.run.reason")
@AdditionalPrinterColumn(
    name = "Age",
    jsonPath = ".metadata.creationTimestamp",
    type = AdditionalPrinterColumn.Type.DATE)
@AdditionalPrinterColumn(name = "Next run", jsonPath = ".status.nextRunTime", priority = 1)
@AdditionalPrinterColumn(name = "Message", jsonPath = ".status.message", priority = 1)
public final class ResilienceExperiment extends CustomResource<ExperimentSpec, ExperimentStatus>
    implements Namespaced {
  private static final long serialVersionUID = 1L;
}
