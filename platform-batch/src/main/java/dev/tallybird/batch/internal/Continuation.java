package dev.tallybird.batch.internal;

import dev.tallybird.internal.fusion.FusedChain;
import java.io.Closeable;
import java.io.IOException;

/** Runs the stage that follows a shuffle, on values that come from it one by one. */
final class Continuation implements Closeable {
    private final StageOutlets outlets;
    private final FusedChain chain;
    private final FusedChain.Entrance entrance;
    private final Provenance provenance;

    Continuation(Task task, Stage stage) throws IOException {
        this.outlets = new StageOutlets(task, stage);
        this.chain = new FusedChain(stage.steps(), outlets.byStep, task.tables, false);
        this.entrance = chain.after(stage.entries().get(0).id());
        this.provenance = new Provenance(task);
    }

    void push(Object value, long time) {
        outlets.takeFrom(provenance.input());
        entrance.push(value, time, provenance);
    }

    void finish() {
        chain.finish();
        outlets.flush();
    }

    @Override
    public void close() throws IOException {
        chain.close();
    }
}
