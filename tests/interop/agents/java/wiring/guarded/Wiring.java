import io.a2a.server.agentexecution.RequestContext;
import io.a2a.spec.AgentCard;
import java.util.Set;

/** As the head of the exported Guard.java says. */
final class Wiring {
    static AgentCard finish(AgentCard.Builder cardBuilder) {
        return Guard.declareSecurity(cardBuilder).build();
    }

    static Set<String> scopes(RequestContext context) {
        return Caller.of(context.getCallContext()).scopes();
    }
}
