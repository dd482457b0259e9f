/* Rosters, questions, decisions and policy, each as a short script and what it must print. */
#include "grader/base/memory.h"
#include "tests/batch/class.h"

/* `book ROW...` writes a Canvas export, `course FIELDS` a course file, and `run OPTIONS` grades
 * with whichever of them exist and then prints all that came out. */
#define IN_TERM                                                                                    \
    IN_CLASS                                                                                       \
    "book() { printf '%%s\\n' 'Student,ID,Section,Lab (7)' 'Points Possible,,,100' \"$@\" > "      \
    "e.csv; }\n"                                                                                   \
    "course() { echo \"{\\\"format\\\": 1, $1}\" | tr \\' '\"' > c.json; }\n"                      \
    "run() { [ ! -e e.csv ] || set -- \"$@\" --gradebook e.csv\n"                                  \
    "  [ ! -e c.json ] || set -- \"$@\" --course c.json\n"                                         \
    "  grade in --out out \"$@\" 2>&1 || echo \"status $?\"; cat out/*.csv 2>&1 || true; }\n"      \
    "answer() { sed \"2s/,,,,,,,,v1/,$1,v1/\" out/questions.csv > \"${2:-a.csv}\"; }\n"
#define WORKSHEET                                                                                  \
    "echo 'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Feedback "   \
    "comments' > e.csv\n"
#define PER_DAY "'due': '2026-03-01 17:00', 'late_penalty': {'percent_per_day': 10"

static const struct {
    const char *script;
    const char *prints[7];
} cases[] = {
    {.script =
         "good in/ann/ex02.c; good in/bob/ex02.c; echo x > in/bob/ex16.c; book ann,1,, bob,2,,\n"
         "run; [ ! -e out/gradebook.csv ]",
     .prints = {"Counting exercises 2,16", "ex16.c was changed by 1 of the 2", "with --ex",
                "status 2"}},
    {.script =
         "good z/ex02.c; poor y/ex02.c; mkdir in; tar cf in/lab_2_20261234_ann.tar z\n"
         "tar cf in/lab_2_20265678_cy.tar y; book 'Lab Stranger,2,,' 'Ann Lee,3,,' 'Cy Fox,4,,'\n"
         "printf 'name,id\\nAnn Lee,20261234\\nCy Fox,20265678\\n' > r.csv; run --roster r.csv\n"
         "rm e.csv; run",
     .prints = {"\nLab Stranger,2,,\nAnn Lee,3,,100\nCy Fox,4,,40\n", "\nlab_2_20265678_cy,,40,"}},
    {.script = "good in/team_1_105_9006_ex02.c; good "
               "in/Lab_s_101_attempt_2026-03-01-10-00-00_ex02.c; run",
     .prints = {"\nteam_1,105,100,", "\ns_101,s_101,100,"}},
    {.script =
         "good in/lab-1-octocat/ex02.c; poor more/lab-1-ann-lee/ex02.c; good "
         "more/lab-1-mary-lee/ex02.c\n"
         "printf 'identifier,github_username,github_id,name\\nFay,octocat,1,\\nÉmile,ann-lee,2,\\n"
         "Dee,lee,3,\\n' > r.csv; run more --roster r.csv",
     .prints = {"\nDee,Dee,,,,\"nothing was handed in; waits",
                "\nÉmile,Émile,40,40,,\nFay,Fay,100,100,", "part of its name fits Dee"}},
    {.script = "good z/ex02.c; mkdir in; tar czf in/a_11_1_work.tar-1.gz z; tar czf "
               "in/b_12_2_work.tar.xz z\n"
               "good in/c_13_3_ex02.c; run",
     .prints = {"\na,11,100,", "\nb,12,100,"}},
    {.script = "for s in a b c d; do good in/$s/ex02.c; done; echo x | tee in/a/ex15.docx "
               "in/b/ex15-1.txt in/c/ex15\n"
               "printf 'i\\0n\\0t\\0' > in/d/ex15.c; run --ex 2,15; ls out/questions/a",
     .prints = {"a, ex15: there is no ex15.c, but there is ex15.docx", "but there is ex15-1.txt",
                "but there is ex15\n", "d, ex15: ex15.c is saved as UTF-16", "\na,,100,,,",
                "-ex15.docx\n"}},
    {.script = "mkdir -p in/a in/b; (cd in/a; seq -f ex02_%g.c 501 | xargs touch)\n"
               "for i in $(seq 17); do truncate -s 1M in/b/ex02_$i.c; done; run",
     .prints = {"past the limit of 500 sources", "16,777,216 bytes of source"}},
    {.script = "mkdir -p in/a in/b; sed 's/$/\\r/' \"$KIT\"/solutions/15_*/ex15.c > in/a/ex15.c\n"
               "cp \"$KIT\"/grader/course/15_*/original/ex15.c in/b; run >/dev/null; run\n"
               "grep 'the same as' out/index.html",
     .prints = {"\na,,100,100,", "kit's solution: <a href=\"feedback/a.html\">a</a>\n"}},
    {.script = "good in/a/ex02.c; export TMPDIR=\"$PWD/none\"; run",
     .prints = {"/none", "status 2"}},
    {.script = "good in/a_11_1_ex02.c; good in/b_12_2_ex02.c; book a,11,,EX b,12,,7; run; run "
               "--keep-marks\n"
               "rm e.csv; run >/dev/null; [ ! -e out/gradebook.csv ]; [ ! -e out/replaced.csv ]",
     .prints = {"\na,11,,EX\nb,12,,100\n", "b (12): 7 -> 100", "\na,11,,EX\nb,12,,7\n"}},
    {.script =
         "for s in A_1 B_2 C_3; do good in/${s}_assignsubmission_file_/ex02.c; done\n" WORKSHEET
         "echo 'Participant 1,A,Submitted - 3 days late,,100,\"Wednesday, 4 March 2026, 4:00 "
         "PM\",\n"
         "Participant 2,B,Submitted - 3 days late,,100,\"Mittwoch, 4. März 2026, 16:00\",\n"
         "Participant 3,C,Submitted,,100,\"Sunday, 1 March 2026, 5:10 PM\",\nParticipant "
         "4,D,Submitted,,100,-,' >> e.csv\n"
         "course \"" PER_DAY ", 'grace_minutes': 15}\"; run\n"
         "answer ',,,,,2026-03-02 10:00,=See me <b>'; run --decisions a.csv; cat out/feedback/B*",
     .prints = {"A,Submitted - 3 days late,70,", "B,Submitted - 3 days late,,",
                "16:00\" cannot be read", "C,Submitted,100,",
                "D (4): Moodle says that they handed in",
                "late,90,100,\"Mittwoch, 4. März 2026, 16:00\",\"'=See me &#60;b",
                "<p>Comment: =See me &#60;b"}},
    {.script =
         "good in/a_LATE_11_1_ex02.c; good in/b_12_2_ex02.c; good in/c_13_3_ex02.c; good "
         "in/e_15_3_ex02.c\n"
         "book a,11,X, b,12,X, c,13,Y, d,14,Y, e,15,X,\n"
         "printf 'Student;Time\\nb;25/03/2026 10:00\\nc;2026-03-04 10:00\\ne;03/02/2026 10:00\\n' "
         "> t.csv\n"
         "course \"" PER_DAY ", 'flat_percent': 25, 'most_percent': 50}, 'zero_if_absent': true,"
         "'sections': [{'section': 'Y', 'due': '2026-03-03'}]\"; run --times t.csv",
     .prints = {"\na,11,X,75\nb,12,X,50\nc,13,Y,90\nd,14,Y,0\ne,15,X,\n",
                "could be from 2026-02-03"}},
    {.script = "good in/a/ex02.c; course \"'extensions': [{'student': 'b', 'due': '2026-03-09'}],"
               "'overrides': [{'student': 'a', 'exercise': 2, 'score': 85, 'reason': 'viva'}]\"\n"
               "run; poor in/a/ex02.c; run; run; answer ,,,0,,,; run --decisions a.csv",
     .prints = {"nobody in the input is \"b\"", "\na,,85,85,,ex02 set to 85: viva\n",
                "a, ex02: the hand-in has changed since c.json set it to 85", "\na,,40,40,,\n"}},
    {.script = "good in/a/x/ex02.c; poor in/a/y/ex02.c; run >/dev/null; answer x\\\\/ex02.c,,,,,,\n"
               "cp a.csv out/questions.csv; run --decisions out/questions.csv >/dev/null\n"
               "run --decisions out/questions.csv; [ ! -e out/questions ]; ! grep 'not graded' "
               "out/feedback/a.html || exit 1\n"
               "echo '/**/' >> in/a/x/ex02.c; run --decisions a.csv",
     .prints = {"\na,,100,100,,\"ex02: graded x/ex02.c",
                "has changed since a.csv, row 2 decided on it", "had answers in it"}},
    {.script = "good in/a_11_1_ex02.c; book a,11,, b,12,,; echo 'id,mark\n11,50' > 1.csv\n"
               "echo 'Student;Mark;Excused\na;60,5;\nb;;yes' > 2.csv; run --decisions 1.csv "
               "--decisions 2.csv\n"
               "echo 'student,adjust\nzed,5' > 3.csv; run --decisions 3.csv",
     .prints = {"1.csv, row 2 says 50, and 2.csv, row 2 says 60.5", "\na,11,,\nb,12,,EX\n",
                "3.csv, row 2: nobody is \"zed\""}},
    {.script = "good in/a/ex02.c; poor in/b/ex02.c; echo x > in/a/ex03.c; good in/c/ex02.c\n"
               "course \"'exercises': '2-4', 'weights': {'2': 3}, 'best': 2\"\n"
               "echo 'student,exercise,mark,adjust,excused\na,4,50,,\na,,,-5,\nc,3,,,x\nc,4,,,x' > "
               "a.csv\n"
               "run --decisions a.csv --seed 987654; ! grep -r 987654 out/feedback || exit 1\n"
               "sed 's/<[^>]*>/ /g' out/feedback/a.html | tr -s ' '",
     .prints = {"\na,,100,0,50,345,", "\nb,,40,,,120,", "\nc,,100,,,400,", " 100 × 3 300\n",
                "dropped\n",
                " Sum of your best 2 350\n Adjusted by your instructor -5\n Total 345\n"}},
    {.script = "good in/a/ex02.c; poor in/b/ex02.c; course \"'beyond_starter': true\"; run\n"
               "course \"'checks': [{'exercise': 2, 'check': 'typo', 'waived': true}]\"; run",
     .prints = {"\na,,100,100,,\nb,,0,0,", "exercise 2 has no check \"typo\""}},
    {.script =
         "good in/ann_11_1_ex02.c; good in/team_1_12_2_ex02.c; good in/zed_14_3_ex02.c\n"
         "book ann,11,, bob,12,, cy,13,, dee,14,,; echo 'id,group\n12,Team 1\n13,Team 1' > r.csv\n"
         "run --ex 2 --roster r.csv; for i in 1 2; do grade in --out p$i --shard $i/2 --ex 2\n"
         "grade in --out q$i --shard $i/2 --ex 2 --gradebook e.csv --roster r.csv; done\n"
         "\"$BENCHLINGS\" merge p? --out late --gradebook e.csv --roster r.csv\n"
         "\"$BENCHLINGS\" merge q? --out same --gradebook e.csv; diff -r -x state out same\n"
         "cmp out/gradebook.csv late/gradebook.csv",
     .prints = {"\nann,11,,100\nbob,12,,100\ncy,13,,100\ndee,14,,\n"}},
    {.script =
         "cp -r \"$KIT\"/tests/batch/data/format1/* .; book 'Ann Lee,11,,' 'Bob Ray,12,,' 'Eve "
         "Oral,13,,'\n"
         "\"$BENCHLINGS\" merge part1 part2 --out plain; cmp plain/grades.csv whole/grades.csv\n"
         "\"$BENCHLINGS\" merge part1 part2 --out joined --gradebook e.csv; cat "
         "joined/gradebook.csv\n"
         "rm e.csv; mv whole out; mv course.json c.json; good in/leeann_11_501_ex02.c\n"
         "good in/raybob_LATE_12_502_ex02.c; good in/oraleve_13_504_ex02.c; run",
     .prints = {"\nAnn Lee,11,,100\nBob Ray,12,,80\nEve Oral,13,,50\n", "\nraybob,12,100,160,yes,",
                "oraleve (13), ex02: the hand-in has changed"}},
    {.script = "for s in a b c d e; do good in/$s/ex02.c; done; echo x > in/b/ex15_ex16.docx\n"
               "echo '#include \"ex15.h\"' > in/a/median.txt; echo x > 'in/c/Exercice 15.pdf'\n"
               "tar czf in/d/work in/e; echo x > 'in/e/Lab 2 report.pdf'; run --ex 2,15",
     .prints = {"but there is median.txt", "but there is ex15_ex16.docx",
                "but there is Exercice 15.pdf", "but there is work\n", "\ne,,100,,100,"}},
    {.script = "good in/a/solutions/ex02.c; good in/b/solutions/ex02.c; starter in/b/ex02.c\n"
               "run --ex 2; answer solutions\\\\/ex02.c,,,,,,; run --ex 2 --decisions a.csv",
     .prints = {"b, ex02: ex02.c is the untouched starter, but there is also solutions/ex02.c",
                "\na,,100,100,"}},
    {.script = "good in/a/ex02.c; good in/a/copy/ex02.c; good in/b/ex02.c; good in/c/ex02.c\n"
               "sed -i 's/$/\\r/' in/a/ex02.c in/b/ex02.c\n"
               "printf 'id,group\\na,\\nb,T\\nc,T\\n' > r.csv; run --roster r.csv",
     .prints = {"\na,a,100,100,,\nb,b,100,100,,\nc,c,100,100,,\n"}},
    {.script = "good 'in/Tiimi A_105_assignsubmission_file/ex02.c'\n"
               "good 'in/Ann Lee_101_assignsubmission_file/ex02.c'\n"
               "echo 'Tunniste,Koko nimi,Osoite,Arvosana' > e.csv\n"
               "echo 'Osallistuja 101,Ann Lee,a@u.fi,' >> e.csv\n"
               "echo 'Osallistuja 105,Cy Fox,c@u.fi,' >> e.csv; run --column Arvosana --points 10\n"
               "rm e.csv; mv in/Tiimi* 'in/Team A_105_assignsubmission_file'\n"
               "printf 'id\\n101\\n105\\n' > r.csv; run --roster r.csv",
     .prints = {"Ann Lee,a@u.fi,10\n", "Cy Fox,c@u.fi,\n", "its number fits Cy Fox (105)",
                "\n101,101,100,100,,\n105,105,,,"}},
    {.script =
         "good z/ex02.c; poor y/ex02.c; mkdir in; tar cf in/cs_101_20261234_ann.tar z\n"
         "tar cf in/cs_101_20265678_cy.tar y; run; rm in/*\n"
         "tar cf in/clock_101_20261234_ann.tar z; tar cf in/clock_101_20265678_cy.tar y\n"
         "printf 'name,id\\nAnn Lee,20261234\\nCy Fox,20265678\\n' > r.csv; run --roster r.csv",
     .prints = {"\ncs_101_20265678_cy,,40,",
                "\nAnn Lee,20261234,100,100,,\nCy Fox,20265678,40,40,,\n"}},
    {.script = "for s in ann_1002 bob_1009 cy_1003 di_2026; do good in/$s/ex02.c; done\n"
               "printf 'id,login\\n1001,ann\\n1002,bob\\n1003,cy\\n1004,di\\n' > r.csv; run "
               "--roster r.csv",
     .prints = {"\n1001,1001,,,", "\n1002,1002,,,", "\n1003,1003,100,", "\n1004,1004,100,"}},
    {.script = "at=attempt_2026-03-01-10-00-00; good in/Bench_Timing_d.wu_${at}_ex02.c\n"
               "poor in/Bench_Timing_dwu_${at}_ex02.c; good in/Bench_Timing_jo_2_${at}_ex02.c\n"
               "echo 'Last Name,First Name,Username,Lab [Total Pts: 100 Score] |7' > e.csv\n"
               "printf 'Wu,Di,d.wu,\\nWu,Dan,dwu,\\nMa,Jo,jo,\\n' >> e.csv; run",
     .prints = {"\nWu,Di,d.wu,100\nWu,Dan,dwu,40\nMa,Jo,jo,\n", "part of its name fits Ma, Jo"}},
    {.script =
         "at=attempt_2026-03-01-10-00-00; good in/Lab_a_${at}_ex02.c; echo x > in/Lab_b_$at.txt\n"
         "mkdir in/d_old; echo 'Last Name,Username,Lab [Total Pts: 100 Score] |7' > e.csv\n"
         "printf 'A,a,Excused\\nB,b,\\nC,c,Needs Grading\\nD,d,\\n' >> e.csv\n"
         "course \"'zero_if_absent': true\"; run --ex 2",
     .prints = {"\nA,a,Excused\nB,b,\nC,c,Needs Grading\nD,d,0\n",
                "B (b): Blackboard says that they handed in", "C (c): Blackboard says"}},
    {.script =
         "for s in a b c; do good in/$s/ex02.c; done\n"
         "printf 'github_username,submission_timestamp\\na,2026-02-20 10:00:00 UTC\\n' > t.csv\n"
         "echo 'b,Wed Mar 25 10:00:00 2026 +0100' >> t.csv\n"
         "course \"" PER_DAY ", 'most_percent': 50}\"\n"
         "run --times t.csv",
     .prints = {"\na,,100,100,no,\nb,,100,50,yes,", "no time is known for 1 student"}},
    {.script = "good in/a_LATE_11_1_ex02.c; good in/b_LATE_12_2_ex02.c; book a,11,X, b,12,Y,\n"
               "course \"'due': '2026-03-01', 'late_penalty': {'flat_percent': 20},\n"
               "'sections': [{'section': 'Y', 'due': '2026-03-03'}]\"; run",
     .prints = {"\na,11,X,80\nb,12,Y,\n", "b (12): marked late by the platform"}},
    {.script = "good in/a/ex02.c; printf 'student,TA,Points,comment\\na,Jo,-5,style\\n' > a.csv\n"
               "run --decisions a.csv",
     .prints = {"row 2: the column \"points\" is not read", "status 2"}},
    {.script =
         "good in/a/ex02.c; printf 'id,section,group\\na,X,1\\nb,X,1\\nc,Y,1\\nd,Y,1\\n' > r.csv\n"
         "book a,a,X, b,b,X, c,c,Y, d,d,Y,; run --roster r.csv; answer ,,,0,,,\n"
         "run --roster r.csv --decisions a.csv; sed -i s/b,X/b,Y/ r.csv; run --roster r.csv",
     .prints = {"1 (group): sections X and Y may each have", "\nc,c,Y,\nd,d,Y,\n",
                "\nc,c,Y,100\nd,d,Y,100\n"}},
};

START_TEST(prints_what_it_must)
{
    const char *out = shell_ok(IN_TERM "%s", cases[_i].script);
    for (size_t i = 0; i < COUNT_OF(cases->prints) && cases[_i].prints[i]; i++)
        assert_contains(out, cases[_i].prints[i]);
}
END_TEST

SUITE(batch_term)
{
    tcase_add_loop_test(tests, prints_what_it_must, 0, COUNT_OF(cases));
}
