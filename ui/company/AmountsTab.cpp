#include "ui/company/Dialogs.h"
#include "ui/company/ReviewTab.h"
#include "ui/company/ScheduleView.h"

namespace tickmark {
namespace {

class AmountsTab : public ReviewTab
{
public:
    explicit AmountsTab(ReviewHost& host)
        : ReviewTab(host), m_lines(makeSchedule("statement", tr("Statement")))
    {
        for (const Statement statement :
             {Statement::Income, Statement::Balance, Statement::CashFlow, Statement::Other})
            m_statement->addItem(statementName(statement));
        for (const QComboBox* choice : {m_statement, m_view})
            connect(choice, &QComboBox::activated, this, &AmountsTab::refresh);
        QPushButton* facts = makeButton(
            tr("Type market and governance facts…"), this, [this] { editFacts(shell(), review()); }, "facts");
        QVBoxLayout* layout = makeLayout();
        layout->addLayout(makeRow({m_statement, m_view, nullptr, facts}));
        layout->addWidget(scheduleCard(m_lines), 1);
        layout->addWidget(m_key);
    }

    bool showTopic(const QString& topic) override
    {
        const LineItem* item = findLineItem(topic);
        if (!item)
            return false;
        m_statement->setCurrentIndex(int(item->statement));
        m_view->setCurrentIndex(0);
        refresh();
        return m_lines->chooseTopic(topic);
    }

private:
    void refresh() override
    {
        m_lines->setSchedule(statementSchedule(review(), Statement(m_statement->currentIndex()),
                                               StatementView(m_view->currentIndex()), 6));
        const bool isEmpty = m_lines->schedule().lines.empty();
        m_key->setText(isEmpty ? tr("The project holds no such figures for this company.") : scheduleKey());
        if (isEmpty)
            host().showWorking({});
        m_lines->chooseCurrent();
    }

    QComboBox* m_statement = makeChoice("statementKind", tr("Statement"));
    QComboBox* m_view =
        makeChoice("statementView", tr("View"),
                   {tr("Amounts"), tr("Common size"), tr("Change in money"), tr("Change in percent")});
    ScheduleView* m_lines;
    QLabel* m_key = makeLabel({}, TextRole::Muted);
};

} // namespace

ReviewTab* makeAmountsTab(ReviewHost& host)
{
    return new AmountsTab(host);
}

} // namespace tickmark
