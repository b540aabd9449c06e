package io.brokerbench.http.driver;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.local.LocalOptions;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalNginxTest {
    /** The refusal comes before the host or the server is used, so there are none. */
    @ParameterizedTest
    @ValueSource(strings = {"listen", "include", "root", "alias", "access_log", "proxy_temp_path", "proxy_store"})
    void aSettingThatListensOrWritesElsewhereIsRefused(String name) {
        var options = new LocalOptions(1, OptionalInt.empty(), Optional.empty(), Map.of(name, "elsewhere"));

        assertThatThrownBy(() -> new LocalNginx(null).startNode(null, options, null))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("cannot set " + name);
    }
}
