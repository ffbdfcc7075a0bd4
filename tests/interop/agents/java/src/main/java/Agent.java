import io.a2a.server.ExtendedAgentCard;
import io.a2a.server.PublicAgentCard;
import io.a2a.server.agentexecution.AgentExecutor;
import io.a2a.server.agentexecution.RequestContext;
import io.a2a.server.events.EventQueue;
import io.a2a.server.tasks.PushNotificationSender;
import io.a2a.server.tasks.TaskUpdater;
import io.a2a.spec.*;
import io.vertx.core.json.JsonObject;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.*;
import java.util.List;
import java.util.stream.Stream;

/** An agent on the official Java SDK's Quarkus reference server. Wiring comes from wiring/. */
@Singleton
public class Agent implements AgentExecutor {
    @Override
    public void execute(RequestContext context, EventQueue queue) {
        record(context);
        var task = new TaskUpdater(context, queue);
        if (context.getTask() == null) task.submit();
        if (context.getUserInput("").equals("wait")) {
            task.requiresInput(true);
        } else {
            task.complete();
        }
    }

    @Override
    public void cancel(RequestContext context, EventQueue queue) {
        new TaskUpdater(context, queue).cancel();
    }

    @Produces
    @PublicAgentCard
    AgentCard publicCard() {
        return card("payment");
    }

    @Produces
    @ExtendedAgentCard
    AgentCard extendedCard() {
        return card("payment", "refund");
    }

    @Produces
    @Alternative
    @Priority(1)
    PushNotificationSender silentSender() {
        return task -> {};
    }

    private static AgentCard card(String... skills) {
        String url = "http://127.0.0.1:" + System.getenv("PORT");
        return Wiring.finish(new AgentCard.Builder()
                .name("payments-agent")
                .description("Takes payments.")
                .version("1.0.0")
                .url(url)
                .additionalInterfaces(List.of(new AgentInterface("JSONRPC", url), new AgentInterface("HTTP+JSON", url)))
                .capabilities(new AgentCapabilities.Builder().streaming(true).pushNotifications(true).build())
                .supportsAuthenticatedExtendedCard(true)
                .defaultInputModes(List.of("text/plain"))
                .defaultOutputModes(List.of("text/plain"))
                .skills(Stream.of(skills).map(Agent::skill).toList()));
    }

    private static AgentSkill skill(String name) {
        return new AgentSkill.Builder().id(name).name(name).description("Makes a " + name + ".").tags(List.of("payments")).build();
    }

    private static void record(RequestContext context) {
        var seen = new JsonObject()
                .put("caller", context.getCallContext().getUser().getUsername())
                .put("scopes", Wiring.scopes(context).stream().sorted().toList());
        try {
            Files.writeString(Path.of("executions.jsonl"), seen.encode() + "\n", StandardOpenOption.APPEND);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
