# shellcheck shell=bash
# What the two recipes for shards share. It reads their arguments, and leaves the options of `deduce solve` in $options.

checked=no
[ "${1-}" != --checked ] || { checked=yes; shift; }
[ $# -ge 2 ] || { echo "usage: $0 [--checked] SHARDS FOLDER [OPTIONS OF deduce solve]" >&2; exit 2; }
# shellcheck disable=SC2034
shards=$1 folder=$2 options=("${@:3}") deduce=${DEDUCE:-deduce}
mkdir -p "$folder"

# With a multiple of the earlier number of shards, each new one goes on from the files of the one that it is split from.
earlier=$(cat "$folder/shards" 2>/dev/null || echo "$shards")
if ((shards % earlier == 0)); then
    for ((number = earlier + 1; number <= shards; number++)); do
        for kind in checkpoint record; do
            source=$folder/$(((number - 1) % earlier + 1)).$kind
            [ ! -e "$source" ] || cp "$source" "$folder/$number.$kind"
        done
    done
    echo "$shards" >"$folder/shards"
fi

# The end of a shard's script, which has set $number, $shards, $folder, $checked, $cpus and $memory, and has the command in $@.
# shellcheck disable=SC2034
run_shard=$(cat <<'JOB'
case " $* " in
    (*" --memory"[\ =]*) ;;
    (*) set -- "$@" --memory "$memory" ;;
esac
set -- "$@" --threads "$cpus" --shard "$number/$shards" --checkpoint "$folder/$number.checkpoint"
[ "$checked" = yes ] || exec "$@"
record=$folder/$number.record
[ ! -e "$record" ] || set -- "$@" --checked "$record"
"$@" --proof - | "$1" verify - --threads "$cpus" --record "$record"
codes=("${PIPESTATUS[@]}")
exit $((codes[1] == 0 ? codes[0] : 2))
JOB
)

# Merges the shards, which have ended with the exit code $1. $2 says where their messages are.
conclude() {
    local checkpoints=() records=() number
    for ((number = 1; number <= shards; number++)); do
        checkpoints+=("$folder/$number.checkpoint")
        [ ! -e "$folder/$number.record" ] || records+=("$folder/$number.record")
    done
    case $1 in
        0 | 1)
            "$deduce" merge "${checkpoints[@]}" --tree "$folder/tree.json" || exit
            [ "$checked" = no ] || exec "$deduce" merge "${records[@]}"
            exit
            ;;
        3)
            [ ${#records[@]} = 0 ] || "$deduce" merge "${records[@]}" || true
            echo "Some shards were stopped early. Their work is saved in $folder; run the same command again to go on." >&2
            ;;
        *) echo "Some shards failed$2, so nothing was merged." >&2 ;;
    esac
    exit "$1"
}
