/* The engine's side of judge.h: one compiled program, judged with one seed. */
#ifndef GRADER_ENGINE_JUDGE_STATE_H
#define GRADER_ENGINE_JUDGE_STATE_H

#include "grader/engine/judge.h"
#include "grader/engine/report.h"
#include "grader/engine/streams.h"

struct judge {
    struct sandbox *sandbox;
    const struct grading *grading;
    struct report *report; /* its checks are listed, each with an empty message */
    struct streams streams;
    bool faulted; /* the fault is ours: nothing more runs, and there is no score */
    struct error fault;
    struct text output;
    bool timed_out;
    bool suspect;        /* a run gave cause to try the probe; see sandbox.h */
    bool probing;        /* each trial is tried on the probe first */
    bool probe_found;    /* a memory error, or the line of a crash */
    bool probe_gave_up;  /* it hung before it found any, so the rest is not run */
    const char *chapter; /* the exercise's own */
    /* For each check that was given the account of a lost run, that account. */
    char *accounts[CHECK_LIMIT];
    struct sandbox_memory memory;
    struct run *run;
};

/* Records a fault of ours, and returns false. */
__attribute__((format(printf, 2, 3))) bool judge_fault(struct judge *judge, const char *format,
                                                       ...);

/* Whether the check needs the trial's run. */
bool trial_names(const struct trial *trial, const char *id);

/* Frees the last run. */
void judge_end_run(struct judge *judge);

enum report_status judge_status_of(const struct sandbox_outcome *outcome);

/* Adds a space and a sentence on what a run that was cut off kept doing, or nothing. */
void last_steps_of_growing_log(const struct run *run, struct text *sentences);

/* Replaces one of a report's strings with a cleaned copy. */
void judge_set_text(char **field, const char *bytes, size_t length);

#endif
