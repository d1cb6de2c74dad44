CREATE TABLE public.tallybird_cells (
    store bigint NOT NULL,
    batch bigint NOT NULL,
    head bytea NOT NULL,
    digest bytea NOT NULL,
    tail bytea NOT NULL,
    earlier bytea NOT NULL,
    value bytea NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.tallybird_entries (
    store bigint NOT NULL,
    shard integer NOT NULL,
    number bigint NOT NULL,
    mark bigint NOT NULL,
    entry bytea NOT NULL
);
CREATE TABLE public.tallybird_format (
    version integer
);
CREATE TABLE public.tallybird_positions (
    store bigint NOT NULL,
    shard integer NOT NULL,
    digest bytea NOT NULL,
    partition bytea NOT NULL,
    reached bigint NOT NULL,
    mark bytea NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.tallybird_released (
    store bigint NOT NULL,
    shard integer NOT NULL,
    number bigint DEFAULT 0 NOT NULL,
    mark bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE public.tallybird_shards (
    store bigint NOT NULL,
    shard integer NOT NULL,
    token bigint DEFAULT 0 NOT NULL,
    entries bigint DEFAULT 0 NOT NULL,
    trimmed_to bigint,
    committed_at timestamp with time zone
)
WITH (fillfactor='20');
CREATE TABLE public.tallybird_stores (
    name text NOT NULL,
    id bigint NOT NULL,
    shards integer NOT NULL,
    signature bytea NOT NULL
);
INSERT INTO public.tallybird_cells VALUES (6122706461725556394, 0, '\x6b657900', '\x', '\x', '\x', '\x73686f727400');
INSERT INTO public.tallybird_cells VALUES (6122706461725556394, 0, '\x6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b', '\xba2a6f4e0725746af664951c48ae5b5023c0989a6f58f7de0ac9b908b4c69ba8', '\x6b6b6b6b6b6b00', '\x', '\x6c6f6e6700');
INSERT INTO public.tallybird_entries VALUES (6122706461725556394, 0, 2, 8199010709698076684, '\x717565756564');
INSERT INTO public.tallybird_format VALUES (1);
INSERT INTO public.tallybird_positions VALUES (6122706461725556394, 0, '\x5d09fd0f8d10b1e4d6e88b59a51fe4c37dafe01acb1357928e8d32895bd38bb9', '\x6576656e747300666972737400', 7, '\x6d61726b00');
INSERT INTO public.tallybird_released VALUES (6122706461725556394, -1, 0, 0);
INSERT INTO public.tallybird_released VALUES (6122706461725556394, 0, 1, 338081187547438811);
INSERT INTO public.tallybird_shards VALUES (6122706461725556394, -1, 0, 0, NULL, NULL);
INSERT INTO public.tallybird_shards VALUES (6122706461725556394, 0, 8199010709698076684, 2, NULL, '2027-01-02 14:37:10.040349+00');
INSERT INTO public.tallybird_stores VALUES ('default', 6122706461725556394, 1, '\x6e616d65007465787473006b657920636f64656300737472696e670073656d6967726f757000636f6e636174656e6174696f6e0076616c756520636f64656300737472696e67006261746368657200666978656428505431482900');
ALTER TABLE ONLY public.tallybird_cells
    ADD CONSTRAINT tallybird_cells_pkey PRIMARY KEY (store, head, digest, batch);
ALTER TABLE ONLY public.tallybird_entries
    ADD CONSTRAINT tallybird_entries_pkey PRIMARY KEY (store, shard, number);
ALTER TABLE ONLY public.tallybird_positions
    ADD CONSTRAINT tallybird_positions_pkey PRIMARY KEY (store, shard, digest);
ALTER TABLE ONLY public.tallybird_released
    ADD CONSTRAINT tallybird_released_pkey PRIMARY KEY (store, shard);
ALTER TABLE ONLY public.tallybird_shards
    ADD CONSTRAINT tallybird_shards_pkey PRIMARY KEY (store, shard);
ALTER TABLE ONLY public.tallybird_stores
    ADD CONSTRAINT tallybird_stores_pkey PRIMARY KEY (name);
