package dev.tallybird.algebra;

record FunctionAggregator<I, S, R>(
        Mapping<? super I, ? extends S> preparation,
        Semigroup<S> semigroup,
        Mapping<? super S, ? extends R> presentation)
        implements Aggregator<I, S, R> {
    @Override
    public S prepare(I input) {
        return preparation.apply(input);
    }

    @Override
    public R present(S sum) {
        return presentation.apply(sum);
    }
}
