from django.db import migrations

# The scores from which a topic was Solid and Mastered when this was written.
REACHED = """
    INSERT INTO homework_milestone (student_id, topic_id, goal, reached_at)
    SELECT student_id, topic_id, '{goal}', MIN(effective_at) FROM answers_answer
    WHERE NOT replaced AND score >= {score} GROUP BY student_id, topic_id
"""


class Migration(migrations.Migration):
    dependencies = [("homework", "0001_initial"), ("answers", "0001_initial")]

    operations = [
        migrations.RunSQL(
            [REACHED.format(goal="solid", score=0.5), REACHED.format(goal="mastered", score=0.8)],
            migrations.RunSQL.noop,
        )
    ]
