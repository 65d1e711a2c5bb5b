package dev.shakedown.core.campaign.dependency;

import dev.shakedown.api.experiment.ExperimentSpec;

/**
 * The next run of a survey or a study.
 *
 * @param key names the step, and is fit for a label. Its finished run is handed back under it.
 * @param last whether it should wait for other edges' steps: a reset can leave a pool broken, and
 *     then no later run has a steady state
 */
public record StudyStep(String key, ExperimentSpec spec, boolean last) {}
