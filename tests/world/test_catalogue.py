from seeds.catalogue import CATALOGUE, catalogue


def test_seeds_give_what_the_catalogue_says():
    # After a deliberate change: raise GENERATOR_VERSION, run `python seeds/catalogue.py`, and read the diff.
    assert catalogue().splitlines() == CATALOGUE.read_text("utf-8").splitlines()
