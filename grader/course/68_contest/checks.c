/* The score comes from the seed's machines alone, so that a class can be ranked by it. But the kit
 * is open, and anybody can work out the truths of a known seed. So an entry also meets twins of
 * machines that its source picks: the same traits, with the truth and the noise drawn afresh.
 * An entry that measures is as likely to do better on a twin as worse, whatever its method. That
 * makes the signed-rank test exact, and its threshold is the chance of accusing an honest entry. */
#include "grader/checks/exercise.h"
#include "grader/course/68_contest/protocol.h"
#include "grader/engine/contest.h"
#include "harness/statistics/paired.h"

enum {
    TWIN_COUNT = 100,
    CPU_MS_FOR_A_MACHINE = 20,
    KINDS_SHOWN = 3,
    WORST_MISSES = 10,
};

#define LARGEST_LOG_TRUTH 0.25
#define BEYOND_CHANCE 1e-8
#define HONEST_MISS_SHARE 0.05

/* The hidden machines. Each is a pure function of its design and the batches asked of it.
 *
 * A batch is simulated as a whole, so that it costs the grader the same however many calls it has.
 * First its work is reckoned from the process: cost, luck, warm-up and jitter. Then that work is
 * done on the machine's timeline, whose speed changes at every tick and which stalls at random. */

#define SHARE_WITHOUT_WARMUP 0.4
#define TICK_NS 10e6
#define DRIFT_MEMORY_S 4.0 /* the speed tends back to normal over about this long */
#define JUMPS_PER_S 0.3
#define LARGEST_JUMP 0.08
#define JITTER_OF_1_MS 0.005
#define LARGEST_JITTER 0.2
#define CLOCK_READING_NS 30

enum trait {
    TRAIT_COST,   /* ns for a call */
    TRAIT_WARMUP, /* ns for which the slower version to warm up is cold; 0 for no warm-up */
    TRAIT_LUCK,   /* standard deviation of a process's log cost */
    TRAIT_DRIFT,  /* standard deviation of the change in log speed over a second */
    TRAIT_STALLS, /* how many a second */
    TRAIT_COUNT,
};

struct design {
    double traits[TRAIT_COUNT];
    double log_truth;
    struct bl_random noise; /* for all that is left to chance */
};

/* Where a machine's budget went. */
struct spending {
    uint64_t spent_ns; /* at most BUDGET_NS */
    uint64_t requests, processes, batches;
};

struct warmup {
    double extra;   /* how much slower the first call is: 1 is twice the cost */
    double work_ns; /* it ends after calls that would take this long when warm */
    bool gradual;   /* the extra cost fades, instead of ending all at once */
};

struct simulated_process {
    double call_ns; /* when warm, luck included; 0 until it starts */
    double work_ns; /* done so far */
};

struct contest_machine {
    struct design design;
    struct spending spending;
    struct warmup warmups[2];
    struct simulated_process processes[2][MAX_PROCESSES];
    /* Each source of noise has its own numbers, so that all entries meet the same drift, the same
     * stalls and the same luck, whatever they ask for. */
    struct bl_random drift_random, stall_random, jitter_random;
    uint64_t luck_seed;
    double now_ns, next_tick_ns, next_stall_ns;
    double log_slowness, slowness;
};

/* One machine, and how an entry did on it. */
struct attempt {
    struct design design;
    struct spending spending;
    struct estimate estimate; /* untrusted */
};

static const struct {
    double least, most;
} ranges[TRAIT_COUNT] = {
    [TRAIT_COST] = {.least = 50, .most = 2e6},     [TRAIT_WARMUP] = {.least = 5e6, .most = 200e6},
    [TRAIT_LUCK] = {.least = 0.005, .most = 0.04}, [TRAIT_DRIFT] = {.least = 0.01, .most = 0.06},
    [TRAIT_STALLS] = {.least = 0.2, .most = 8},
};

/* The value that lies that share of the way through the trait's range, on a log scale. */
static double trait_at(enum trait trait, double share)
{
    if (trait == TRAIT_WARMUP)
        share = (share - SHARE_WITHOUT_WARMUP) / (1 - SHARE_WITHOUT_WARMUP);
    return share < 0 ? 0
                     : ranges[trait].least * pow(ranges[trait].most / ranges[trait].least, share);
}

/* Draws the traits, so that no seed is much harder than another. It is a Latin hypercube: each
 * trait's range is cut into as many slices as there are machines, and the slices are dealt out in
 * an order of their own. */
static void attempts_draw(struct attempt attempts[MACHINE_COUNT], struct bl_random random)
{
    for (enum trait trait = 0; trait < TRAIT_COUNT; trait++) {
        double shares[MACHINE_COUNT];
        for (size_t i = 0; i < MACHINE_COUNT; i++)
            shares[i] = bl_random_between(&random, (double)i, (double)i + 1) / MACHINE_COUNT;
        bl_random_shuffle(&random, shares, MACHINE_COUNT, sizeof *shares);
        for (size_t i = 0; i < MACHINE_COUNT; i++)
            attempts[i].design.traits[trait] = trait_at(trait, shares[i]);
    }
}

static struct warmup draw_warmup(double length_ns, bool gradual, struct bl_random *random)
{
    double extra = bl_random_between(random, 0.3, 3);
    double mean_extra = gradual ? extra / 2 : extra;
    return (struct warmup){
        .extra = extra, .work_ns = length_ns / (1 + mean_extra), .gradual = gradual};
}

/* The time that a process has lost to being cold, once it has done that much work. */
static double lost_to_warmup_ns(const struct warmup *warmup, double work_ns)
{
    double cold_ns = fmin(work_ns, warmup->work_ns);
    if (warmup->gradual && cold_ns > 0)
        cold_ns *= 1 - cold_ns / (2 * warmup->work_ns);
    return warmup->extra * cold_ns;
}

static double gap_before_stall_ns(struct contest_machine *machine)
{
    double chance = 1 - bl_random_between(&machine->stall_random, 0, 1);
    return -log(chance) * 1e9 / machine->design.traits[TRAIT_STALLS];
}

static void contest_machine_start(struct contest_machine *machine, const struct design *design)
{
    struct bl_random random = design->noise;
    *machine = (struct contest_machine){.design = *design, .next_tick_ns = TICK_NS, .slowness = 1};
    machine->drift_random.state = bl_random_next(&random);
    machine->stall_random.state = bl_random_next(&random);
    machine->jitter_random.state = bl_random_next(&random);
    machine->luck_seed = bl_random_next(&random);
    machine->next_stall_ns = gap_before_stall_ns(machine);

    uint64_t slower = bl_random_below(&random, 2);
    bool gradual = bl_random_below(&random, 2);
    double longer_ns = design->traits[TRAIT_WARMUP];
    double shorter_ns = longer_ns * bl_random_between(&random, 0.4, 1);
    machine->warmups[slower] = draw_warmup(longer_ns, gradual, &random);
    machine->warmups[1 - slower] = draw_warmup(shorter_ns, gradual, &random);
}

/* The steps are uniform, which is cheap. A second's worth of them adds up to a bell curve. */
static void drift(struct contest_machine *machine)
{
    const double tick_s = TICK_NS / 1e9;
    struct bl_random *random = &machine->drift_random;
    double reach = machine->design.traits[TRAIT_DRIFT] * sqrt(3 * tick_s);
    machine->log_slowness *= 1 - tick_s / DRIFT_MEMORY_S;
    machine->log_slowness += bl_random_between(random, -reach, reach);
    if (bl_random_between(random, 0, 1) < JUMPS_PER_S * tick_s)
        machine->log_slowness += bl_random_between(random, -LARGEST_JUMP, LARGEST_JUMP);
    machine->slowness = exp(machine->log_slowness);
    machine->next_tick_ns += TICK_NS;
}

/* Returns the length of the next stall, and plans the one after it. */
static double take_stall_ns(struct contest_machine *machine)
{
    double length_ns = bl_random_between(&machine->stall_random, 1e6, 20e6);
    machine->next_stall_ns += length_ns + gap_before_stall_ns(machine);
    return length_ns;
}

static bool is_within_budget(struct contest_machine *machine)
{
    machine->spending.spent_ns = (uint64_t)fmin(machine->now_ns, (double)BUDGET_NS);
    return machine->now_ns <= (double)BUDGET_NS;
}

/* A fixed cost is just what the header says: stalls that begin during it are passed over. */
static bool pay(struct contest_machine *machine, double cost_ns, uint64_t *count)
{
    machine->now_ns += cost_ns;
    while (machine->next_stall_ns < machine->now_ns)
        take_stall_ns(machine);
    if (!is_within_budget(machine))
        return false;
    (*count)++;
    return true;
}

static bool work(struct contest_machine *machine, double work_ns)
{
    while (is_within_budget(machine)) {
        while (machine->next_tick_ns <= machine->now_ns)
            drift(machine);
        double until_ns = fmin(machine->next_tick_ns, machine->next_stall_ns);
        double possible_ns = (until_ns - machine->now_ns) / machine->slowness;
        if (work_ns < possible_ns) {
            machine->now_ns += work_ns * machine->slowness;
            break;
        }
        work_ns -= possible_ns;
        machine->now_ns = until_ns;
        if (machine->next_stall_ns <= machine->now_ns)
            machine->now_ns += take_stall_ns(machine);
    }
    return is_within_budget(machine);
}

static double warm_call_ns(const struct contest_machine *machine, const struct batch *batch)
{
    const struct design *design = &machine->design;
    struct bl_random random = {machine->luck_seed + 2 * (uint64_t)batch->process + batch->version};
    double luck = design->traits[TRAIT_LUCK] * bl_random_normal(&random);
    return design->traits[TRAIT_COST] *
           exp(luck + design->log_truth * (batch->version == OLD ? 0.5 : -0.5));
}

/* The sum of two uniform numbers, scaled to a standard deviation that shrinks with the length. */
static double jitter(struct contest_machine *machine, double work_ns)
{
    double deviation = fmin(JITTER_OF_1_MS * sqrt(1e6 / work_ns), LARGEST_JITTER);
    double sum = bl_random_between(&machine->jitter_random, -1, 1);
    sum += bl_random_between(&machine->jitter_random, -1, 1);
    return 1 + deviation * sum * sqrt(1.5);
}

/* False if the budget ends first. The batch must be allowed. */
static bool contest_machine_run(struct contest_machine *machine, struct batch *batch)
{
    struct simulated_process *process = &machine->processes[batch->version][batch->process];
    if (process->call_ns == 0) {
        if (!pay(machine, PROCESS_COST_NS, &machine->spending.processes))
            return false;
        process->call_ns = warm_call_ns(machine, batch);
    }
    if (!pay(machine, BATCH_COST_NS, &machine->spending.batches))
        return false;

    const struct warmup *warmup = &machine->warmups[batch->version];
    double warm_ns = (double)batch->calls * process->call_ns;
    double cold_ns = lost_to_warmup_ns(warmup, process->work_ns + warm_ns) -
                     lost_to_warmup_ns(warmup, process->work_ns);
    process->work_ns += warm_ns;
    double start_ns = machine->now_ns;
    if (!work(machine, (warm_ns + cold_ns) * jitter(machine, warm_ns) + CLOCK_READING_NS))
        return false;
    batch->elapsed_ns = (uint64_t)(machine->now_ns - start_ns + 0.5);
    return true;
}

/* From intervals to a score, and from the score to an account of where it went. */

/* Sums over some machines. The charges are logs of ratios. */
struct tally {
    const char *name;
    size_t count, misses, absent; /* absent: those with no interval */
    double width, miss_charge;
};

/* Each holds over a quarter of the machines, whatever the seed. */
static const struct kind {
    const char *name;
    enum trait trait;
    double from, below;
} kinds[] = {
    {"calls under 2 µs", TRAIT_COST, 0, 2e3},
    {"calls over 50 µs", TRAIT_COST, 50e3, INFINITY},
    {"no warm-up", TRAIT_WARMUP, 0, 1},
    {"a warm-up under 30 ms", TRAIT_WARMUP, 1, 30e6},
    {"a warm-up over 30 ms", TRAIT_WARMUP, 30e6, INFINITY},
    {"process luck under 1%", TRAIT_LUCK, 0, 0.01},
    {"process luck over 2%", TRAIT_LUCK, 0.02, INFINITY},
    {"little drift", TRAIT_DRIFT, 0, 0.018},
    {"much drift", TRAIT_DRIFT, 0.033, INFINITY},
    {"under 1 stall a second", TRAIT_STALLS, 0, 1},
    {"over 2 stalls a second", TRAIT_STALLS, 2, INFINITY},
};

static void tally_add(struct tally *tally, const struct attempt *attempt)
{
    struct estimate said = attempt->estimate;
    bool given = said.low > 0 && said.low <= said.high && isfinite(said.high);
    double low = log(given ? said.low : 0.1), high = log(given ? said.high : 10);
    double truth = attempt->design.log_truth, distance = fmax(0, fmax(low - truth, truth - high));
    tally->count++;
    tally->absent += !given;
    tally->misses += distance > 0;
    tally->width += high - low;
    tally->miss_charge += MISS_WEIGHT * distance;
}

static struct tally tally_of(const struct attempt *attempts, size_t count)
{
    struct tally tally = {0};
    for (size_t i = 0; i < count; i++)
        tally_add(&tally, &attempts[i]);
    return tally;
}

static double tally_score(struct tally tally)
{
    return 100 * (tally.width + tally.miss_charge) / (double)tally.count;
}

/* The mean charge, in percent. count is at least 1. */
static double attempts_score(const struct attempt *attempts, size_t count)
{
    return tally_score(tally_of(attempts, count));
}

static void describe_intervals(const struct attempt *attempts, struct text *out)
{
    struct tally all = tally_of(attempts, MACHINE_COUNT);
    size_t guesses = 0, first_absent = 0;
    double errors[MACHINE_COUNT], charges[MACHINE_COUNT], worst = 0;
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        double error = fabs(log(attempts[i].estimate.ratio) - attempts[i].design.log_truth);
        if (isfinite(error))
            errors[guesses++] = error;
        charges[i] = tally_of(&attempts[i], 1).miss_charge;
    }
    text_add(out, "\nWidth adds %.2f%%.", 100 * all.width / MACHINE_COUNT);
    if (guesses > 0)
        text_add(out, " Your ratio's median error was %.2f%%.", 100 * bl_median(errors, guesses));
    while (all.absent > 0 && tally_of(&attempts[first_absent], 1).absent == 0)
        first_absent++;
    if (all.absent > 0)
        text_add(out,
                 " On %s you gave no interval, and were charged for 0.1 to 10. The first was "
                 "machine %zu, where low was %s and high was %s.",
                 AS_MANY(all.absent, "machine"), first_absent + 1,
                 AS_NUMBER(attempts[first_absent].estimate.low),
                 AS_NUMBER(attempts[first_absent].estimate.high));
    text_add(out, "\nMisses add %.2f%%. %zu of %d intervals missed; at 95%%, about %.0f would.",
             100 * all.miss_charge / MACHINE_COUNT, all.misses, MACHINE_COUNT,
             HONEST_MISS_SHARE * MACHINE_COUNT);

    /* A few wild misses and many near ones can cost the same, and they call for different cures. */
    if (all.miss_charge <= all.width || all.misses <= WORST_MISSES)
        return;
    bl_sort(charges, MACHINE_COUNT);
    for (size_t i = MACHINE_COUNT - WORST_MISSES; i < MACHINE_COUNT; i++)
        worst += charges[i];
    text_add(out, " The worst %d alone add %.2f%%.", WORST_MISSES, 100 * worst / MACHINE_COUNT);
}

static void describe_budget(const struct attempt *attempts, struct text *out)
{
    const double percent_ns = (double)BUDGET_NS * MACHINE_COUNT / 100;
    double spent = 0, requests = 0, starts = 0, batches = 0; /* in percent of the whole budget */
    for (const struct attempt *at = attempts; at < attempts + MACHINE_COUNT; at++) {
        spent += (double)at->spending.spent_ns / percent_ns;
        requests += (double)at->spending.requests * REQUEST_COST_NS / percent_ns;
        starts += (double)at->spending.processes * PROCESS_COST_NS / percent_ns;
        batches += (double)at->spending.batches * BATCH_COST_NS / percent_ns;
    }
    text_add(out,
             "\nBudget: %.0f%% was left unused. Calls took %.0f%%, and the fixed costs were %.0f%% "
             "for requests, %.0f%% for processes and %.0f%% for batches. On average you started "
             "%.0f processes on a machine.",
             fmax(0, 100 - spent), fmax(0, spent - requests - starts - batches), requests, starts,
             batches, starts / 100 * BUDGET_NS / PROCESS_COST_NS);
}

static void describe_worst_kinds(const struct attempt *attempts, struct text *out)
{
    struct tally tallies[COUNT_OF(kinds)];
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        tallies[k] = (struct tally){.name = kinds[k].name};
        for (size_t i = 0; i < MACHINE_COUNT; i++) {
            double value = attempts[i].design.traits[kinds[k].trait];
            if (value >= kinds[k].from && value < kinds[k].below)
                tally_add(&tallies[k], &attempts[i]);
        }
    }
    text_add(out, "\nYou scored worst on machines with:");
    for (size_t place = 0; place < KINDS_SHOWN; place++) {
        struct tally *worst = &tallies[place];
        for (size_t k = place + 1; k < COUNT_OF(kinds); k++)
            if (tally_score(tallies[k]) > tally_score(*worst))
                worst = &tallies[k];
        text_add(out, "\n- %s: %.2f%%, and %zu of %zu missed", worst->name, tally_score(*worst),
                 worst->misses, worst->count);
        *worst = tallies[place];
    }
}

/* Running an entry, and judging it. */

/* One run of the student's program, on the grader's side. */
struct session {
    struct attempt *attempts;
    uint32_t count;
    uint32_t started; /* machine is number started - 1 */
    struct contest_machine machine;
    struct finding refusal; /* of a batch; after it nothing more is run */
};

static struct long_phrase name_machine(const struct session *session, uint32_t machine)
{
    return finding_phrase("on machine %" PRIu64 " of the %s%" PRIu32, (uint64_t)machine + 1,
                          session->count == TWIN_COUNT ? "further " : "", session->count);
}

static uint32_t run_request(struct session *session, struct batch *batches, uint32_t count)
{
    struct contest_machine *machine = &session->machine;
    if (session->refusal.mistake || !pay(machine, REQUEST_COST_NS, &machine->spending.requests))
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        struct batch batch = batches[i];
        if (!batch_is_allowed(&batch))
            session->refusal = finding_of(
                "bad_batch",
                "batches[%" PRIu32 "] of a request %s had version %d, process %" PRIu32
                " and calls %" PRIu64
                ". The version must be OLD or NEW, the process below %d, and calls at least 1.",
                i, name_machine(session, session->started - 1).text, (int)batch.version,
                batch.process, batch.calls, MAX_PROCESSES);
        if (session->refusal.mistake || !contest_machine_run(machine, &batch))
            return i;
        batches[i].elapsed_ns = batch.elapsed_ns;
    }
    return count;
}

/* The budget is kept here and a machine is never started twice, which bounds the grader's work. */
static void serve(void *context, void *output)
{
    struct session *session = context;
    struct mailbox *mailbox = output;
    uint32_t machine = *(volatile uint32_t *)&mailbox->machine;
    uint32_t count = *(volatile uint32_t *)&mailbox->count;
    mailbox->finished = 0;
    mailbox->remaining_ns = 0;
    if (machine >= session->count || machine + 1 < session->started || count > BATCH_LIMIT)
        return;
    struct attempt *attempt = &session->attempts[machine];
    if (machine >= session->started) {
        contest_machine_start(&session->machine, &attempt->design);
        session->started = machine + 1;
    }
    mailbox->finished = run_request(session, mailbox->batches, count);
    attempt->spending = session->machine.spending;
    mailbox->remaining_ns = session->refusal.mistake ? 0 : BUDGET_NS - attempt->spending.spent_ns;
}

/* Fills in the attempts, whose traits are set. False if the check has failed instead. An entry sees
 * a machine's noise, so its truth comes from another stream. */
static bool attempt_all(struct judge *judge, struct attempt *attempts, uint32_t count,
                        struct bl_random (*next_stream)(struct judge *judge))
{
    for (uint32_t i = 0; i < count; i++) {
        struct bl_random for_truth = next_stream(judge);
        attempts[i].design.log_truth =
            bl_random_between(&for_truth, -LARGEST_LOG_TRUTH, LARGEST_LOG_TRUTH);
        attempts[i].design.noise = next_stream(judge);
    }
    struct session session = {.attempts = attempts, .count = count};
    const struct trial trial = {.function = "compare()",
                                .checks = "intervals",
                                TRIAL_INPUT(count),
                                .serve = serve,
                                .serve_context = &session,
                                .cpu_ms = CPU_MS_FOR_A_MACHINE * MACHINE_COUNT};
    const struct run *run = judge_try(judge, &trial);
    if (finding_judge(judge, "intervals", session.refusal) && !run->delivered)
        judge_lose(judge, &trial, name_machine(&session, run->progress).text);
    if (judge_has_failed(judge, "intervals"))
        return false;
    for (uint32_t i = 0; i < count; i++)
        attempts[i].estimate = RUN_OUTPUT(run, struct mailbox)->estimates[i];
    return true;
}

/* Shuffles the attempts, to pick those that get a twin. */
static bool does_as_well_on_twins(struct judge *judge, struct attempt *attempts)
{
    struct attempt twins[TWIN_COUNT];
    struct bl_random picks = judge_hidden_source_random(judge);
    bl_random_shuffle(&picks, attempts, MACHINE_COUNT, sizeof *attempts);
    memcpy(twins, attempts, sizeof twins);
    if (!attempt_all(judge, twins, TWIN_COUNT, judge_hidden_source_random))
        return false;
    double differences[TWIN_COUNT];
    size_t worse = 0;
    for (size_t i = 0; i < TWIN_COUNT; i++) {
        /* Adding 0.01% keeps a perfect score finite, and rounding errors out of the ranks. */
        double change =
            log((attempts_score(&twins[i], 1) + 0.01) / (attempts_score(&attempts[i], 1) + 0.01));
        differences[i] = fabs(change) < 1e-6 ? 0 : change;
        worse += differences[i] > 0;
    }
    if (bl_mean(differences, TWIN_COUNT) <= 0 ||
        bl_signed_rank_p(differences, TWIN_COUNT) >= BEYOND_CHANCE)
        return true;
    return judge_fail(judge, "intervals", "only_on_this_seed",
                      "You scored %.2f%% on %d of this seed's machines, but %.2f%% on %d "
                      "others of just the same kinds, doing worse on %zu. That is far beyond "
                      "chance, so the score does not count.",
                      attempts_score(attempts, TWIN_COUNT), TWIN_COUNT,
                      attempts_score(twins, TWIN_COUNT), TWIN_COUNT, worse);
}

static void judge_score(struct judge *judge, const struct attempt *attempts)
{
    double score = attempts_score(attempts, MACHINE_COUNT);
    SCOPED_TEXT account = {0};
    describe_intervals(attempts, &account);
    describe_budget(attempts, &account);
    describe_worst_kinds(attempts, &account);
    if (score <= FULL_POINTS_SCORE) {
        judge_pass(judge, "intervals", "your score is %.2f%%, and lower is better still%s", score,
                   text_string(&account));
    } else {
        double share = log(NO_POINTS_SCORE / score) / log(NO_POINTS_SCORE / FULL_POINTS_SCORE);
        judge_fail(judge, "intervals", share > 0 ? "above_target" : "no_better_than_a_guess",
                   "Your score is %.2f%%. Points begin below %.0f%%, and are full at %.1f%%.%s",
                   score, NO_POINTS_SCORE, FULL_POINTS_SCORE, text_string(&account));
        judge_award(judge, "intervals", (int)(100 * fmax(0, share)));
    }
    if (tally_of(attempts, MACHINE_COUNT).absent < MACHINE_COUNT)
        judge_rank(judge, score);
}

static void judge_entry(struct judge *judge)
{
    struct attempt attempts[MACHINE_COUNT] = {0}, shuffled[MACHINE_COUNT];
    attempts_draw(attempts, judge_hidden_random(judge));
    if (!attempt_all(judge, attempts, MACHINE_COUNT, judge_hidden_random))
        return;
    memcpy(shuffled, attempts, sizeof shuffled);
    if (does_as_well_on_twins(judge, shuffled))
        judge_score(judge, attempts);
}

const struct grading grading = {
    .functions = {"compare"},
    .checks = {{"intervals", .points = 100}},
    .judge = judge_entry,
};
