#include "core/review/Findings.h"
#include "core/review/WhatIf.h"
#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

#include <QScrollArea>
#include <QStyle>

namespace tickmark {
namespace {

constexpr int mostQuestions = 5;

/// One thing worth asking about, with the ways to follow it up.
struct Question
{
    QWidget* row = new QWidget;
    QLabel* flag = makeLabel({}, TextRole::Heading);
    QLabel* sentence = makeLabel();
    QPushButton* explain = nullptr;
    QPushButton* record = nullptr;
    QString topic;
};

class OverviewTab : public ReviewTab
{
public:
    explicit OverviewTab(ReviewHost& host)
        : ReviewTab(host), m_flags(makeSchedule("flags", tr("Flags by theme and year")))
    {
        m_flags->showAllRows();
        for (Question& question : m_questions)
            addQuestion(question);
        m_summary->setObjectName("summary");
        m_asking->body()->addWidget(m_summary);

        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins({});
        column->setSpacing(8);
        column->addWidget(m_notice);
        column->addWidget(m_asking);
        column->addWidget(new Card(tr("Flags by theme and year"), m_flags));
        column->addStretch();
        makeLayout()->addWidget(scrolling(content));
    }

private:
    void addQuestion(Question& question)
    {
        question.flag->setProperty("role", "flag");
        question.flag->setAlignment(Qt::AlignCenter);
        question.flag->setFixedSize(4 * fontMetrics().height(), fontMetrics().height() + 6);
        question.sentence->setObjectName("question");
        QPushButton* working = makeButton(tr("Working"), this, [&] { showWorking(question.topic); });
        question.explain = makeButton(
            tr("What if"), this, [&] { host().explain(question.topic); }, "explain");
        question.record = makeButton(
            {}, this, [&] { editFinding(shell(), review(), question.topic, review()->year()); }, "record");
        question.record->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Record finding")) + 12);
        for (QPushButton* button : {working, question.explain, question.record})
            button->setProperty("role", "link");
        question.row->setLayout(
            makeRow({question.flag, question.sentence, working, question.explain, question.record}, 1));
        m_asking->body()->addWidget(question.row);
    }

    void showWorking(const QString& topic)
    {
        host().showWorking(topicWorking(*review(), topic, review()->position()));
    }

    void refresh() override
    {
        const std::vector<Signal> asking = worthAsking(*review());
        const QStringList explicable = trialTopics(review()->context());
        m_asking->setTitle(review()->year() == noYear ? tr("Worth asking about")
                                                      : tr("Worth asking about in %1").arg(review()->year()));
        for (std::size_t index = 0; Question & question : m_questions) {
            question.row->setVisible(index < asking.size());
            if (index >= asking.size())
                continue;
            const Signal& signal = asking[index++];
            question.topic = signal.topic;
            question.flag->setText(flagName(signal.flag));
            if (const bool isAlert = signal.flag == Flag::Alert;
                question.flag->property("alert") != isAlert) {
                question.flag->setProperty("alert", isAlert);
                question.flag->style()->polish(question.flag);
            }
            question.sentence->setText(describeTopic(*review(), signal.topic, review()->position()));
            question.explain->setEnabled(explicable.contains(signal.topic));
            question.record->setText(recordedFinding(*review(), signal.topic, review()->year())
                                         ? tr("✓ Recorded")
                                         : tr("Record finding"));
        }
        m_summary->setText(describeSignals(*review(), mostQuestions));
        m_notice->setText(reviewCautions(*review()).join('\n'));
        m_notice->setHidden(m_notice->text().isEmpty());
        m_flags->setSchedule(flagSchedule(review(), 6));
        if (asking.empty())
            m_flags->chooseCurrent();
        else
            showWorking(asking.front().topic);
    }

    QLabel* m_notice = makeLabel({}, TextRole::Notice);
    Card* m_asking = new Card;
    QLabel* m_summary = makeLabel({}, TextRole::Muted);
    std::array<Question, mostQuestions> m_questions;
    ScheduleView* m_flags;
};

} // namespace

ReviewTab* makeOverviewTab(ReviewHost& host)
{
    return new OverviewTab(host);
}

} // namespace tickmark
