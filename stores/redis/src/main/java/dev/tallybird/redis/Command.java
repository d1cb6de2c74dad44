package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;

/** A Redis command. Each argument is sent as a string of its own, so none is ever syntax. */
final class Command {
    private static final byte[] NO_KEY = {};

    final CommandArguments arguments;

    /** Decides the node. */
    final byte[] key;

    private Command(Protocol.Command name, byte[] key) {
        this.arguments = new CommandArguments(name);
        this.key = key;
    }

    static Command of(Protocol.Command name) {
        return new Command(name, NO_KEY);
    }

    static Command on(Protocol.Command name, byte[] key) {
        return new Command(name, key).add(key);
    }

    /** The text goes with every call, so it does not matter what a server has cached. */
    static Command script(String text, byte[]... keys) {
        var command = new Command(Protocol.Command.EVAL, keys[0]).add(text).add(keys.length);
        for (byte[] key : keys) {
            command.add(key);
        }
        return command;
    }

    Command add(byte[] bytes) {
        arguments.add(bytes);
        return this;
    }

    Command add(String text) {
        return add(text.getBytes(UTF_8));
    }

    Command add(long number) {
        return add(Long.toString(number));
    }
}
