package io.brokerbench.it;

class Http2ConformanceIT extends HttpConformanceIT {
    @Override
    String httpVersion() {
        return "2";
    }
}
