package dev.shakedown.core.audit.checks;

import static dev.shakedown.api.audit.Severity.High;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.ResourceRef;
import dev.shakedown.api.audit.Severity;
import dev.shakedown.core.audit.model.Workload;
import dev.shakedown.core.kube.model.KubeObject;
import dev.shakedown.core.kube.model.Meta;
import dev.shakedown.core.kube.model.Ref;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A finding while a rule writes it. */
public final class DraftFinding {
  private final Finding.Nature nature;
  private Severity severity;
  private Meta subject = new Meta(new Ref("", "", ""), Map.of(), null, false);
  private boolean patchable;
  private List<Workload> workloads = List.of();
  private List<Ref> grounds = List.of();
  private Finding.Basis basis = Finding.Basis.Inferred;
  private @Nullable String field;
  private String evidence = "";
  private String scenario = "";
  private String impact = "";
  private @Nullable String fix;
  private @Nullable String patch;
  private @Nullable String manifest;

  private DraftFinding(Finding.Nature nature, Severity severity) {
    this.nature = nature;
    this.severity = severity;
  }

  public static DraftFinding defect(Severity severity) {
    return new DraftFinding(Finding.Nature.Defect, severity);
  }

  public static DraftFinding improvement(Severity severity) {
    return new DraftFinding(Finding.Nature.Improvement, atMostMedium(severity));
  }

  public static DraftFinding question(Severity severity) {
    return new DraftFinding(Finding.Nature.Question, atMostMedium(severity));
  }

  private static Severity atMostMedium(Severity severity) {
    if (severity.isAtLeast(High)) {
      throw new IllegalArgumentException("Only a Defect can be " + severity);
    }
    return severity;
  }

  public DraftFinding on(Workload workload, String path) {
    subject = workload.meta();
    patchable = workload.isPatchable();
    field = path;
    return about(List.of(workload));
  }

  public DraftFinding on(KubeObject object, String path) {
    subject = object.meta();
    patchable = !object.isManaged();
    field = path;
    return this;
  }

  /** Names the workloads that suffer, when the object to change is another. */
  public DraftFinding about(List<Workload> affected) {
    workloads = affected;
    return this;
  }

  /**
   * Names further objects that the finding rests on, so that a placeholder in one can silence it.
   */
  public DraftFinding restingOn(List<Ref> objects) {
    grounds = objects;
    return this;
  }

  public DraftFinding forced() {
    basis = Finding.Basis.Forced;
    return this;
  }

  public DraftFinding evidence(String text) {
    evidence = text;
    return this;
  }

  public DraftFinding scenario(String text) {
    scenario = text;
    return this;
  }

  public DraftFinding impact(String text) {
    impact = text;
    return this;
  }

  /** Replaces the check's general advice. */
  public DraftFinding fix(String text) {
    fix = text;
    return this;
  }

  /** Offers a patch. It is dropped for an object that cannot take one. */
  public DraftFinding patch(@Nullable Patch change) {
    patch = Objects.toString(change, null);
    return this;
  }

  public DraftFinding manifest(@Nullable Patch object) {
    manifest = Objects.toString(object, null);
    return this;
  }

  public DraftFinding copy() {
    var copy = new DraftFinding(nature, severity);
    copy.subject = subject;
    copy.patchable = patchable;
    copy.workloads = workloads;
    copy.grounds = grounds;
    copy.basis = basis;
    copy.field = field;
    copy.evidence = evidence;
    copy.scenario = scenario;
    copy.impact = impact;
    copy.fix = fix;
    copy.patch = patch;
    copy.manifest = manifest;
    return copy;
  }

  public Severity severity() {
    return severity;
  }

  /** A defect that stands in for a worse finding is as bad as that one. */
  public void standInFor(DraftFinding explained) {
    if (nature == Finding.Nature.Defect && !severity.isAtLeast(explained.severity)) {
      severity = explained.severity;
      addEvidence(explained.evidence);
    }
  }

  public boolean isQuestion() {
    return nature == Finding.Nature.Question;
  }

  public Meta subject() {
    return subject;
  }

  public List<Workload> workloads() {
    return workloads;
  }

  /** Its subject, its workloads with what selects or scales them, and whatever else it rests on. */
  public Stream<Ref> grounds() {
    var related =
        workloads.stream()
            .flatMap(
                w ->
                    Stream.<List<? extends KubeObject>>of(
                        w.services(), w.budgets(), w.autoscaler().stream().toList()))
            .flatMap(List::stream)
            .map(KubeObject::ref);
    return Stream.of(
            Stream.of(subject.ref()),
            workloads.stream().map(Workload::ref),
            related,
            grounds.stream())
        .flatMap(refs -> refs);
  }

  public void addEvidence(String sentence) {
    evidence += " " + sentence;
  }

  public Finding finish(Check check) {
    return new Finding(
        check.id(),
        severity,
        nature,
        basis,
        resource(subject.ref()),
        field,
        evidence,
        scenario,
        impact,
        new Finding.Fix(requireNonNullElse(fix, check.fix()), patchable ? patch : null, manifest));
  }

  public static ResourceRef resource(Ref ref) {
    return new ResourceRef(
        ref.kind(), ref.namespace().isEmpty() ? null : ref.namespace(), ref.name());
  }
}
