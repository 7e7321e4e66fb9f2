#include "lab/decoding/schedule.h"

#include "base/scratch.h"

static schedule_step read_step(const double *row) {
  return (schedule_step){
      .kind = (lab_step_kind)row[LAB_ROW_KIND],
      .rule = (lab_rule)row[LAB_ROW_RULE],
      .value = (uint32_t)row[LAB_ROW_VALUE],
      .margin = (uint32_t)row[LAB_ROW_MARGIN],
      .gap = (uint32_t)row[LAB_ROW_GAP],
      .until = (uint32_t)row[LAB_ROW_UNTIL],
      .restart = row[LAB_ROW_RESTART] != 0,
      .slope = row[LAB_ROW_SLOPE],
      .intercept = row[LAB_ROW_INTERCEPT],
      .alpha = row[LAB_ROW_ALPHA],
      .beta = row[LAB_ROW_BETA],
  };
}

schedule schedule_read(const double *encoded) {
  schedule s = {
      .r = (uint32_t)encoded[LAB_SCHEDULE_R],
      .d = (uint32_t)encoded[LAB_SCHEDULE_D],
      .t = (uint32_t)encoded[LAB_SCHEDULE_T],
      .steps = (uint32_t)encoded[LAB_SCHEDULE_STEPS],
      .stop_weight = (int32_t)encoded[LAB_SCHEDULE_STOP_WEIGHT],
  };
  schedule_step *step = scratch_take(s.steps * sizeof *step);
  for (uint32_t i = 0; i < s.steps; i++) {
    step[i] = read_step(encoded + LAB_SCHEDULE_FIELDS + i * LAB_ROW_FIELDS);
    s.kinds |= 1u << step[i].kind;
    s.rules |= 1u << step[i].rule;
  }
  s.step = step;
  return s;
}
