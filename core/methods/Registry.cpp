// Adding a step or a learner takes one line here.
#include "core/learning/learners/Learners.h"
#include "core/learning/steps/Steps.h"
#include "core/methods/Blend.h"
#include "core/methods/Method.h"

namespace tickmark {

const std::vector<const Step*>& allSteps()
{
    static const std::vector<const Step*> steps{
        &fillStep(),          //
        &scaleStep(),         //
        &rankStep(),          //
        &classDistanceStep(), //
        &smoteStep(),         //
        &undersampleStep(),   //
        &matchStep(),         //
    };
    return steps;
}

const std::vector<const Learner*>& allLearners()
{
    static const std::vector<const Learner*> learners{
        &autoLearner(),     //
        &logisticLearner(), //
        &treeLearner(),     //
        &forestLearner(),   //
        &svmLearner(),      //
        &networkLearner(),  //
        &lightGbmLearner(), //
    };
    return learners;
}

} // namespace tickmark
