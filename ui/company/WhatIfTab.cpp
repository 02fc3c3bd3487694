#include "core/report/ReviewCharts.h"
#include "core/simulation/Schemes.h"
#include "ui/charts/ChartView.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"
#include "ui/widgets/Forms.h"

#include <QDoubleSpinBox>
#include <QSlider>

namespace tickmark {
namespace {

constexpr int sliderSteps = 1000;

class WhatIfTab : public ReviewTab
{
public:
    explicit WhatIfTab(ReviewHost& host)
        : ReviewTab(host), m_effects(makeSchedule("effects", tr("Effects of the entry")))
    {
        QHBoxLayout* results = makeRow({});
        results->addWidget(scheduleCard(m_effects), 6);
        results->addWidget(buildQuestion(), 5);
        QVBoxLayout* layout = makeLayout();
        layout->addWidget(buildEntry());
        layout->addLayout(results, 1);
    }

    bool showTopic(const QString& topic) override
    {
        m_trial = trialFor(*review(), topic);
        showTrial();
        if (!isMissing(m_answer))
            m_amount->setValue(m_answer);
        return m_effects->chooseTopic(topic);
    }

private:
    Card* buildEntry()
    {
        for (const Scheme& scheme : schemes())
            m_scheme->addItem(scheme.name);
        m_scheme->addItem(tr("An entry by hand"));
        m_direction->setMinimumContentsLength(6);
        for (int account = 0; account < accountCount; ++account) {
            m_debit->addItem(accountName(Account(account)));
            m_credit->addItem(accountName(Account(account)));
        }
        connect(m_scheme, &QComboBox::activated, this, [this](int index) {
            if (index == std::ssize(schemes()))
                return m_debit->showPopup();
            m_trial.entry = {schemes()[index].debit, schemes()[index].credit, m_trial.entry.amount};
            showTrial();
        });
        for (const QComboBox* choice : {m_direction, m_debit, m_credit}) {
            connect(choice, &QComboBox::activated, this, [this] {
                m_trial.entry = {Account(m_debit->currentIndex()), Account(m_credit->currentIndex()),
                                 m_direction->currentIndex() == 0 ? 1.0 : -1.0};
                showTrial();
            });
        }
        m_direction->setObjectName("whatIfDirection");
        m_direction->setItemData(0, "book");
        m_direction->setItemData(1, "reverse");
        m_topic->setObjectName("whatIfTopic");
        m_slider->setObjectName("whatIfSlider");
        m_slider->setAccessibleName(tr("Size of the entry"));
        m_slider->setRange(0, sliderSteps);
        m_slider->setPageStep(sliderSteps / 20);
        m_amount->setObjectName("whatIfAmount");
        m_amount->setAccessibleName(tr("Amount"));
        m_amount->setGroupSeparatorShown(true);
        m_amount->setAlignment(Qt::AlignRight);
        m_amount->setKeyboardTracking(false);
        m_amount->setFixedWidth(9 * fontMetrics().height());
        connect(m_slider, &QSlider::valueChanged, this,
                [this](int step) { m_amount->setValue(m_amount->maximum() * step / sliderSteps); });
        connect(m_amount, &QDoubleSpinBox::valueChanged, this, &WhatIfTab::showEffects);
        m_keep = makeButton(
            tr("Keep and add another"), this, [this] { restart(m_trial.entries(m_amount->value())); },
            "keep");
        QPushButton* reset = makeButton(
            tr("Reset"), this, [this] { restart({}); }, "reset");

        QHBoxLayout* accounts = makeRow(
            {m_direction, m_scheme, makeLabel(tr("Debit")), m_debit, makeLabel(tr("Credit")), m_credit}, 1);
        accounts->setStretch(3, 1);
        accounts->setStretch(5, 1);
        auto* card = new Card;
        card->body()->addLayout(accounts);
        card->body()->addLayout(makeRow({m_slider, m_amount, m_keep, reset}, 0));
        card->body()->addWidget(m_journal);
        return card;
    }

    Card* buildQuestion()
    {
        connect(m_topic, &QComboBox::activated, this, [this] {
            m_trial.topic = m_topic->currentData().toString();
            showTrial();
        });
        m_sentence->setObjectName("whatIfAnswer");
        m_try = makeButton(
            tr("Try it"), this, [this] { m_amount->setValue(m_answer); }, "tryAnswer");
        m_try->setProperty("role", "link");
        auto* card = new Card(tr("How much would it take?"));
        card->header()->addWidget(m_try);
        card->body()->addWidget(m_topic);
        card->body()->addWidget(m_sentence);
        card->body()->addWidget(m_chart, 1);
        card->body()->addStretch();
        return card;
    }

    void restart(std::vector<Posting> kept)
    {
        m_trial.kept = std::move(kept);
        const QSignalBlocker quiet(m_amount);
        m_amount->setValue(0);
        showTrial();
    }

    void refresh() override
    {
        if (m_topic->count() == 0) {
            for (const QString& topic : trialTopics(review()->context()))
                m_topic->addItem(topicName(review()->context(), topic), topic);
            m_trial = trialFor(*review(), "expected_receivables");
        }
        // Entries belong to the company and year that they were made for.
        const std::tuple subject(shell().workspace().project().path, review()->company(), review()->year());
        if (std::exchange(m_subject, subject) != subject)
            restart({});
        else
            showTrial();
    }

    void showTrial()
    {
        const Posting& entry = m_trial.entry;
        const auto scheme = std::ranges::find_if(schemes(), [&](const Scheme& each) {
            return each.debit == entry.debit && each.credit == entry.credit;
        });
        m_scheme->setCurrentIndex(int(scheme - schemes().begin()));
        m_scheme->setToolTip(scheme == schemes().end() ? QString() : scheme->description);
        m_direction->setCurrentIndex(entry.amount < 0);
        m_debit->setCurrentIndex(int(entry.debit));
        m_credit->setCurrentIndex(int(entry.credit));
        m_topic->setCurrentIndex(m_topic->findData(m_trial.topic));

        const double limit = m_trial.limit(*review());
        const QSignalBlocker quiet(m_amount);
        m_amount->setDecimals(limit < 1e5 ? 2 : 0);
        m_amount->setMaximum(limit);
        m_amount->setSingleStep(limit / 100);
        m_slider->setEnabled(limit > 0);
        const TrialAnswer answer = answerTrial(*review(), m_trial);
        m_answer = answer.size;
        m_sentence->setText(answer.sentence);
        m_try->setEnabled(!isMissing(m_answer));
        m_response = responseChart(*review(), m_trial);
        m_chart->setHidden(std::ranges::all_of(m_response.series.front().y, isMissing));
        showEffects();
    }

    void showEffects()
    {
        const double size = m_amount->value();
        const auto adjusted = std::make_shared<const CompanyReview>(m_trial.at(*review(), size));
        const QSignalBlocker quiet(m_slider);
        m_slider->setValue(size > 0 ? qRound(sliderSteps * size / m_amount->maximum()) : 0);
        m_keep->setEnabled(size > 0);
        m_journal->setText(describe(*review(), m_trial.entries(size)));
        Chart chart = m_response;
        chart.series.push_back({.kind = Series::Kind::Marker,
                                .x = {size},
                                .y = {m_trial.response(*adjusted)},
                                .tone = Tone::Accent});
        m_chart->setChart(std::move(chart));
        m_effects->setSchedule(whatIfSchedule(review(), adjusted));
        if (m_effects->schedule().lines.empty())
            host().showWorking({});
        m_effects->chooseCurrent();
    }

    QComboBox* m_direction = makeChoice("direction", tr("Book or reverse"), {tr("Book"), tr("Reverse")});
    QComboBox* m_scheme = makeChoice("scheme", tr("Entry"));
    QComboBox* m_debit = makeChoice("debit", tr("Debit"));
    QComboBox* m_credit = makeChoice("credit", tr("Credit"));
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QDoubleSpinBox* m_amount = new QDoubleSpinBox;
    QPushButton* m_keep = nullptr;
    QLabel* m_journal = makeLabel({}, TextRole::Muted);
    ScheduleView* m_effects;
    QComboBox* m_topic = makeChoice("trialTopic", tr("What to explain"));
    QLabel* m_sentence = makeLabel();
    QPushButton* m_try = nullptr;
    ChartView* m_chart = new ChartView;

    Trial m_trial;
    std::tuple<QString, QString, int> m_subject;
    double m_answer = missing;
    Chart m_response;
};

} // namespace

ReviewTab* makeWhatIfTab(ReviewHost& host)
{
    return new WhatIfTab(host);
}

} // namespace tickmark
