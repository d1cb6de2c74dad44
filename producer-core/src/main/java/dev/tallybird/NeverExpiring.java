package dev.tallybird;

record NeverExpiring<K>() implements Expiry<K> {
    @Override
    public String id() {
        return "";
    }

    @Override
    public boolean hasExpired(K key, long time) {
        return false;
    }
}
