#pragma once

#include "core/learning/Component.h"

namespace tickmark {

const Learner& logisticLearner();
const Learner& treeLearner();
const Learner& forestLearner();
const Learner& svmLearner();
const Learner& networkLearner();
const Learner& lightGbmLearner();
const Learner& xgBoostLearner();
const Learner& rusBoostLearner();
const Learner& utadisLearner();
const Learner& sequenceLearner();
const Learner& kMeansLearner();

} // namespace tickmark
