/* Exercise 29. The log says when each request really went, and when its reply came. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"
#include "protocol.h"

/* The times of one request, as doubles so that they can be subtracted freely. */
struct request {
    size_t index;
    double due_ns, sent_ns, replied_ns, interval_ns, slack_ns;
    bool is_timed; /* the clock was read after its reply, and before the next request */
};

/* Returns how many requests were sent, and stores those that fit. */
static size_t read_requests(const struct run *run, const struct load *load,
                            struct request *requests)
{
    size_t sent = 0;
    double start_ns = 0, interval_ns = (double)load->interval_ns;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_READ && start_ns == 0)
            start_ns = (double)event->end_ns + LEAD_NS;
        if (event->kind == EVENT_READ && sent > 0 && sent <= REQUEST_LIMIT)
            requests[sent - 1].is_timed = true;
        if (event->kind == EVENT_MARK && sent < REQUEST_LIMIT)
            requests[sent] = (struct request){.index = sent,
                                              .due_ns = start_ns + (double)sent * interval_ns,
                                              .sent_ns = (double)event->start_ns,
                                              .replied_ns = (double)event->end_ns,
                                              .interval_ns = interval_ns,
                                              .slack_ns = interval_ns / 10};
        sent += event->kind == EVENT_MARK;
    }
    return sent;
}

/* True if it went as soon as both that moment and the reply before it had come. */
static bool went_at(const struct request *request, struct request earlier, double moment_ns)
{
    return request->index == 0 ||
           fabs(request->sent_ns - fmax(moment_ns, earlier.replied_ns)) <= request->slack_ns;
}

static void weigh_sending(struct diagnosis *diagnosis, const struct request *request)
{
    struct request earlier = request->index > 0 ? request[-1] : (struct request){0};
    double late_ns = request->sent_ns - fmax(request->due_ns, earlier.replied_ns);
    DIAGNOSIS_WEIGH(diagnosis,
                    CAUSE("closed_loop",
                          "You count each interval from the request before. Such a tester eases "
                          "off just when the server struggles, and users do not. Work out each due "
                          "time from the schedule alone.",
                          went_at(request, earlier, earlier.sent_ns + request->interval_ns),
                          went_at(request, earlier, earlier.replied_ns + request->interval_ns)));
    if (late_ns > request->slack_ns)
        diagnosis_wrong(diagnosis, "sent_late",
                        "Request %zu was due and the server was free, but you waited %s more. The "
                        "interval is %s.",
                        request->index, AS_TIME(late_ns), AS_TIME(request->interval_ns));
}

static void weigh_latency(struct diagnosis *diagnosis, const struct request *request,
                          double given_ns)
{
    double right_ns = request->replied_ns - request->due_ns;
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("from_the_actual_start",
              "You time it from when it was sent. That leaves out its wait behind a slow request, "
              "which is nearly all that its user saw.",
              fabs(given_ns - (request->replied_ns - request->sent_ns)) <= request->slack_ns / 10));
    if (fabs(given_ns - right_ns) > request->slack_ns)
        diagnosis_wrong(diagnosis, "wrong_value",
                        "The reply to request %zu came %s after it was due and %s after it was "
                        "sent, but you recorded %s.",
                        request->index, AS_TIME(right_ns),
                        AS_TIME(request->replied_ns - request->sent_ns), AS_TIME(given_ns));
}

static struct finding miscounted(const struct load *load, const struct request *requests,
                                 size_t sent)
{
    if (sent == load->count)
        return NO_FINDING;
    if (sent > load->count)
        return finding_of("too_many", "You sent %s; the schedule has %zu.",
                          AS_MANY(sent, "request"), load->count);
    /* If the last one went when the schedule's last was due, the gap is in the middle. */
    double end_ns = requests[0].due_ns + (double)((load->count - 1) * load->interval_ns);
    bool has_gap = sent > 0 && sent + 1 < load->count &&
                   requests[sent - 1].sent_ns + requests[0].interval_ns / 2 > end_ns;
    return finding_of("skipped", "You sent %s of the %zu requests.%s", AS_COUNT(sent), load->count,
                      has_gap ? " Those that fall due during a stall are the slow ones, so leaving "
                                "any out hides the stall."
                              : "");
}

static struct long_phrase name_request(const struct trial *trial, uint32_t step)
{
    const struct load *load = trial->input;
    return finding_phrase("after %s of %zu requests, due %s apart", AS_COUNT(step), load->count,
                          AS_TIME(load->interval_ns));
}

static void judge_load(struct judge *judge, const struct load *load)
{
    /* The clock is slow enough that one who waits by watching it does not fill the log. */
    struct scenario scenario = {.seed = bl_random_next(judge_random(judge)),
                                .clock.read_ns = load->interval_ns / 1000};
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(*load), .scenario = scenario,
                                         .name_step = name_request});
    if (!run)
        return;
    struct request requests[REQUEST_LIMIT] = {0};
    size_t sent = read_requests(run, load, requests);
    if (!finding_judge_before(judge, "all_sent", miscounted(load, requests, sent),
                              "never_early catches_up latency"))
        return;
    struct diagnosis sending = {0}, latency = {0};
    bool ran_ahead = false, all_timed = true;
    for (size_t i = 0; i < load->count; i++) {
        struct request request = requests[i];
        all_timed &= request.is_timed;
        if (request.sent_ns < request.due_ns - request.slack_ns)
            judge_fail(judge, "never_early", "sent_early",
                       "Request %zu was sent %s before it was due. That is a heavier load than the "
                       "one that you were asked to measure.",
                       i, AS_TIME(request.due_ns - request.sent_ns));
        weigh_sending(&sending, &requests[i]);
        ran_ahead = request.replied_ns < request.due_ns; /* and so has no latency */
        if (!ran_ahead)
            weigh_latency(&latency, &request, (double)RUN_OUTPUTS(run, uint64_t, REQUEST_LIMIT)[i]);
    }
    diagnosis_judge(judge, "catches_up", &sending);
    diagnosis_judge(judge, "latency", &latency);
    if (!all_timed)
        finding_judge(judge, "latency", stopwatch_unmeasured("every latency"));
    if (ran_ahead)
        judge_waits_on(judge, "catches_up", "never_early");
}

/* The first request stalls, so that even one who never waits has latencies to report. */
static struct load draw_load(struct bl_random *random)
{
    struct load load = {.interval_ns = drawing_size(random, MILLISECOND, 40 * MILLISECOND)};
    load.count = drawing_whole(random, 20, 60);
    for (size_t i = 0; i < load.count; i++) {
        bool stalls = i == 0 || bl_random_below(random, 20) == 0;
        uint64_t percent = stalls ? drawing_whole(random, 400, 900) : drawing_whole(random, 15, 60);
        load.service_ns[i] = load.interval_ns / 100 * percent;
    }
    return load;
}

static void judge_generator(struct judge *judge)
{
    struct load load = {.interval_ns = 10 * MILLISECOND, .count = 12};
    for (size_t i = 0; i < load.count; i++)
        load.service_ns[i] = i == 0 ? 50 * MILLISECOND : MILLISECOND;
    judge_load(judge, &load);

    load = (struct load){.interval_ns = MILLISECOND, .count = REQUEST_LIMIT};
    for (size_t i = 0; i < load.count; i++)
        load.service_ns[i] = 200000 + bl_random_below(judge_random(judge), 100000);
    load.service_ns[40] = 30 * MILLISECOND;
    load.service_ns[150] = UINT64_C(5) * SECOND;
    judge_load(judge, &load);
    load.interval_ns = 1500 * MILLISECOND;
    load.count = 5;
    judge_load(judge, &load);
    load = draw_load(judge_source_random(judge));
    judge_load(judge, &load);
}

const struct grading grading = {
    .functions = {"run_load"},
    .checks = {{"all_sent", .points = 10, .pass = "every request was sent, however late"},
               {"never_early", .points = 10, .pass = "none was sent before it was due"},
               {"catches_up", .points = 35,
                .pass = "the backlog after a stall went out without a pause"},
               {"latency", .points = 45,
                .pass = "each latency runs from the moment that its request was due"}},
    .judge = judge_generator,
};
