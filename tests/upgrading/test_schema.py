from tests.support.first_release import schema


def test_a_new_database_has_the_schema_of_an_upgraded_one(upgrade, db):
    assert schema() == upgrade.schema
