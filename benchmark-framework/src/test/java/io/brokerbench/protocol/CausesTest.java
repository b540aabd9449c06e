package io.brokerbench.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

class CausesTest {
    @Test
    void wrappersAndRepeatsAreLeftOut() {
        var error = new ExecutionException(new IOException("cannot send:\n  refused", new IOException("refused")));

        assertThat(Causes.describe(error)).isEqualTo("cannot send: refused");
    }

    @Test
    void aCauseThatSaysTooLittleIsNamed() {
        assertThat(Causes.describe(new IOException("no route", new UnknownHostException("db"))))
                .isEqualTo("no route: UnknownHostException (db)");
        assertThat(Causes.describe(new ClosedChannelException())).isEqualTo("the connection has closed");
        assertThat(Causes.describe(new IllegalStateException())).isEqualTo("IllegalStateException");
    }
}
