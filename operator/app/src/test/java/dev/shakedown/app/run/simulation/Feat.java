package dev.shakedown.app.run.simulation;

/** What must happen now and then, or the promises about it were kept by doing nothing. */
enum Feat {
  SEARCH_OF_SEVERAL_STEPS,
  PASS_WITH_ALSO,
  PASS_OF_A_LATER_STEP,
  PODS_CAME_BACK,
  PROBES_PASSED_AGAIN
}
