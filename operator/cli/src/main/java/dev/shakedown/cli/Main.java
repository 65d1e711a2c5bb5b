package dev.shakedown.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.cli.audit.AuditCommand;
import dev.shakedown.cli.doctor.DoctorCommand;
import dev.shakedown.cli.map.MapCommand;
import dev.shakedown.cli.report.ReportCommand;
import dev.shakedown.cli.run.HaltCommand;
import dev.shakedown.cli.run.ResumeCommand;
import dev.shakedown.cli.run.RunCommand;
import dev.shakedown.cli.text.Escape;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The root command. Exit codes are a contract: see {@link Exit}. */
@Command(
    name = "shakedown",
    description = "Finds out whether Kubernetes workloads survive failure.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          AuditCommand.class,
          RunCommand.class,
          HaltCommand.class,
          ResumeCommand.class,
          MapCommand.class,
          ReportCommand.class,
          DoctorCommand.class);

  private Main() {}

  public static void main(String[] arguments) {
    // Figures must read the same in every locale.
    Locale.setDefault(Locale.ROOT);
    Crash.exitOnErrors();
    System.exit(
        run(
            new PrintWriter(System.out, false, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  /** Runs one command line, and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    var root = new CommandLine(new Main());
    // A small audit is mostly its start, so it does not read the other commands' options.
    boolean audits = arguments.length > 0 && arguments[0].equals("audit");
    (audits ? List.of(AuditCommand.class) : COMMANDS).forEach(root::addSubcommand);
    int code =
        root.setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler((failure, _, _) -> explain(failure, err))
            .execute(arguments);
    out.flush();
    err.flush();
    return code;
  }

  private static int explain(Exception failure, PrintWriter err) {
    switch (failure) {
      case Exception _ when Crash.isOutOfMemory(failure) -> err.print(Crash.outOfMemory());
      case BadInputException bad ->
          bad.problems().forEach(problem -> err.println("error: " + Escape.terminal(problem)));
      case KubernetesClientException refused ->
          err.println("error: " + Escape.terminal(Connection.describe(refused)));
      default -> failure.printStackTrace(err);
    }
    return Exit.BAD_INPUT;
  }

  /** The version in the jar's manifest. */
  public static final class Version implements CommandLine.IVersionProvider {
    public static String number() {
      return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "0.0.0");
    }

    @Override
    public String[] getVersion() {
      return new String[] {"shakedown " + number()};
    }
  }
}
