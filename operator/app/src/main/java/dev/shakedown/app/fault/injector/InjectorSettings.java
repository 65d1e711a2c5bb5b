package dev.shakedown.app.fault.injector;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

/** What the chart says about injectors. */
@ConfigMapping(prefix = "injector")
public interface InjectorSettings {
  /** The PodTemplate in the operator's namespace. Absent when injectors are switched off. */
  Optional<String> template();

  /** The one for injectors that signal processes. Absent unless those are switched on. */
  Optional<String> processTemplate();

  /** This pod's own address. Injectors dial the replica that started them. */
  @WithDefault("127.0.0.1")
  String address();

  @WithDefault("7443")
  int port();
}
