package dev.tallybird.redis;

import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Protocol;

/** One command with very many arguments, cut into several so that none is huge. */
final class BulkCommand {
    private static final int ITEMS_PER_COMMAND = 4096;

    private final Protocol.Command name;
    private final byte[] key;
    private final List<Command> commands = new ArrayList<>();
    private int items;

    BulkCommand(Protocol.Command name, byte[] key) {
        this.name = name;
        this.key = key;
    }

    /** The command to which the caller adds one more item's arguments. */
    Command item() {
        if (items++ % ITEMS_PER_COMMAND == 0) {
            commands.add(Command.on(name, key));
        }
        return commands.get(commands.size() - 1);
    }

    List<Command> commands() {
        return commands;
    }

    /** The strings in the replies to such commands, end to end. */
    static List<byte[]> joined(List<?> replies) {
        var strings = new ArrayList<byte[]>();
        for (Object reply : replies) {
            for (Object string : Replies.list(reply)) {
                strings.add(Replies.bytes(string));
            }
        }
        return strings;
    }
}
