package io.brokerbench.rocketmq;

import java.util.Optional;
import org.apache.rocketmq.acl.common.AclClientRPCHook;
import org.apache.rocketmq.acl.common.SessionCredentials;
import org.apache.rocketmq.remoting.RPCHook;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.SerializeType;

/**
 * Signs each request if there are keys, and has its header sent in RocketMQ's binary form instead
 * of JSON. The client's own switch for that is a system property, which would outlast the run.
 */
final class RequestHook implements RPCHook {
    private final RPCHook signer;

    RequestHook(Optional<Access.Keys> keys) {
        this.signer = keys.map(user -> new AclClientRPCHook(new SessionCredentials(user.accessKey(), user.secretKey())))
                .orElse(null);
    }

    @Override
    public void doBeforeRequest(String address, RemotingCommand request) {
        request.setSerializeTypeCurrentRPC(SerializeType.ROCKETMQ);
        if (signer != null) {
            signer.doBeforeRequest(address, request);
        }
    }

    @Override
    public void doAfterResponse(String address, RemotingCommand request, RemotingCommand response) {}
}
