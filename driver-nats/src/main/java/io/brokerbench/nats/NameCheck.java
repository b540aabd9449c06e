package io.brokerbench.nats;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** The JVM's trust, and a check of the server's name. By itself the client takes a trusted certificate of any host. */
final class NameCheck extends X509ExtendedTrustManager {
    private final X509ExtendedTrustManager jvm;
    private final java.util.function.Consumer<CertificateException> onRefusal;

    private NameCheck(X509ExtendedTrustManager jvm, java.util.function.Consumer<CertificateException> onRefusal) {
        this.jvm = jvm;
        this.onRefusal = onRefusal;
    }

    /** @param onRefusal hears why a certificate was refused, which the client leaves out of its error */
    static SSLContext context(java.util.function.Consumer<CertificateException> onRefusal)
            throws GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init((KeyStore) null);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(
                null,
                new TrustManager[] {new NameCheck((X509ExtendedTrustManager) trust.getTrustManagers()[0], onRefusal)},
                null);
        return context;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        SSLSocket secure = (SSLSocket) socket;
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        try {
            jvm.checkServerTrusted(chain, type, socket);
        } catch (CertificateException e) {
            onRefusal.accept(e);
            throw e;
        }
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return jvm.getAcceptedIssuers();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        throw notASocket();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw notASocket();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        throw notASocket();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        throw notASocket();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw notASocket();
    }

    private static CertificateException notASocket() {
        return new CertificateException("only a socket to a server can be checked");
    }
}
