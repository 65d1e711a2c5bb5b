package dev.shakedown.cli.map;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.shakedown.api.audit.ReliabilityAudit;
import dev.shakedown.cli.BadInputException;
import dev.shakedown.cli.Exit;
import dev.shakedown.cli.StoredResults;
import dev.shakedown.cli.text.Phrases;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code shakedown map}. */
@Command(name = "map", description = "Prints who calls whom, and how much each caller needs it.")
public final class MapCommand implements Callable<Integer> {
  @Mixin private StoredResults results = new StoredResults();

  @Spec private @Nullable CommandSpec command;

  @Override
  public Integer call() {
    var audits =
        results.all(ReliabilityAudit.class).stream().sorted(comparing(Phrases::nameOf)).toList();
    if (audits.isEmpty()) {
      throw new BadInputException(
          "there is no ReliabilityAudit to take a map from in " + results.place());
    }
    var out = requireNonNull(command).commandLine().getOut();
    out.println(String.join("\n\n", audits.stream().map(TextMap::of).toList()));
    return Exit.CLEAN;
  }
}
