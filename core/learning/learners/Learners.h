#pragma once

#include "core/learning/Component.h"

namespace tickmark {

const Learner& logisticLearner();
const Learner& treeLearner();
const Learner& forestLearner();
const Learner& svmLearner();
const Learner& networkLearner();
const Learner& lightGbmLearner();

} // namespace tickmark
